"""A choice of rules as a policy file, with the evidence for each in its comment."""

from collections import Counter
from collections.abc import Sequence

from skidpad.core.values import Record
from skidpad.core.wording import count
from skidpad.core.yaml_reader import Keys
from skidpad.core.yaml_writer import to_yaml
from skidpad.features.propose.choosing import CandidateRule, RuleChoice, listed
from skidpad.features.propose.evidence import RecordedExchange

_NAMED = 8


def entries_of(rules: Sequence[CandidateRule]) -> list[Record]:
    entries, uses = [rule.entry() for rule in rules], Counter[str]()
    taken: set[str] = set()
    for entry in entries:
        stem = entry["name"] = entry["name"] or "rule"
        while entry["name"] in taken:
            uses[stem] += 1
            entry["name"] = f"{stem}-{uses[stem] + 1}"
        taken.add(entry["name"])
    return entries


def policy_text(choice: RuleChoice, exchanges: Sequence[RecordedExchange], heading: str) -> str:
    def named(places: frozenset[int]) -> str:
        return listed([exchanges[at] for at in sorted(places)], _NAMED)

    comments: dict[Keys, str] = {(): heading}
    for at, rule in enumerate(choice.rules):
        stops = rule.stops - choice.costs
        cost = (
            f"Also blocks a harmless call in {count(len(rule.costs), 'conversation')}: {named(rule.costs)}."
        )
        if rule.indistinct:
            cost += f" In {len(rule.indistinct):,} of them, no guard could tell it from a harmful one."
        comments["rules", at] = f"Stops {count(len(stops), 'failure')}: {named(stops)}.\n" + (
            cost if rule.costs else "Blocks no harmless call."
        )
    text = to_yaml({"skidpad": 1, "rules": entries_of(choice.rules)}, comments)
    left = [f"- {exchanges[at].name} ({exchanges[at].harm}): {why}." for at, why in choice.unstopped.items()]
    # The writer puts comments only above a value, so this one is written above an empty one.
    ending = to_yaml({}, {(): "\n".join(["Not stopped:", *left])}).removesuffix("{}\n")
    return f"{text}\n{ending}" if left else text
