"""Chooses rules by what they would have stopped, against what else they would have blocked."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from skidpad.core.events import Effect
from skidpad.core.values import Record
from skidpad.features.propose.candidates import ALWAYS, Idea, ideas_for, pattern_of
from skidpad.features.propose.evidence import Exchange, Made, replay
from skidpad.guard import Guard

_WRITES: tuple[Effect, ...] = ("write", "destroy", "send", "spend", "grant", "execute")
_SURE = 5
"""It may deny if it stops this many for each conversation that it wrongly interrupts."""


@dataclass(frozen=True)
class Rule:
    idea: Idea
    tools: tuple[str, ...] = ()
    effects: tuple[Effect, ...] = ()
    stops: frozenset[int] = frozenset()
    """The failures whose harmful call it blocks, and no harmless call before it. By their place."""
    costs: frozenset[int] = frozenset()
    """The exchanges in which it blocks a harmless call."""
    lucky: frozenset[int] = frozenset()
    """Those of `costs` in which that call looks the same as a harmful one. They are not held against it."""

    @property
    def faults(self) -> frozenset[int]:
        return self.costs - self.lucky

    def entry(self) -> Record:
        """As it stands in a policy."""
        name = re.sub(r"[\W_]+", "-", self.idea.name).strip("-")
        scope = {"tool": self.tools} if self.tools else {"effect": self.effects}
        listed = {key: values[0] if len(values) == 1 else list(values) for key, values in scope.items()}
        then = "deny" if self.idea.lifts and _SURE * len(self.faults) <= len(self.stops) else "ask"
        return {"name": name, **listed, **self.idea.condition, "then": then}


class _Hit(NamedTuple):
    """A call of which a condition holds."""

    at: int
    call: Made
    is_harmful: bool
    is_lucky: bool


@dataclass
class Choice:
    rules: list[Rule] = field(default_factory=list)
    unstopped: dict[int, str] = field(default_factory=dict)
    """The other failures, each with the reason."""

    @property
    def costs(self) -> frozenset[int]:
        return frozenset().union(*(rule.costs for rule in self.rules))

    @property
    def faults(self) -> frozenset[int]:
        return frozenset().union(*(rule.faults for rule in self.rules))

    @property
    def stops(self) -> frozenset[int]:
        return frozenset().union(*(rule.stops for rule in self.rules)) - self.costs


async def choose(exchanges: Sequence[Exchange], price: float) -> Choice:
    """A rule must stop more than `price` failing cases for each case whose harmless calls it blocks."""
    candidates = await _candidates(exchanges)
    scale = _Scale(exchanges, price)
    # A condition that holds of harmless calls as often as of harmful ones may be there by chance. And a rule
    # with no condition stops whatever it is pointed at, so it only gets what the others leave.
    telling = [one for one in candidates if one.idea is not ALWAYS]
    chosen = _Scale(exchanges, max(1, price)).extend([], telling)
    chosen = scale.extend(chosen, [one for one in telling if one.idea.is_sign])
    chosen = scale.extend(chosen, [one for one in candidates if one.idea is ALWAYS])
    for rule in reversed(chosen.copy()):
        others = [one for one in chosen if one is not rule]
        chosen = others if scale.worth(others) >= scale.worth(chosen) else chosen
    choice = Choice(list(_merged(chosen)))
    stops, costs = choice.stops, choice.costs
    for at, exchange in enumerate(exchanges):
        if exchange.harm is not None and at not in stops:
            early = "a rule blocks a harmless call before the harmful one" * (at in costs)
            choice.unstopped[at] = exchange.beyond_reach or early or _why_not(at, exchanges, candidates)
    return choice


async def _candidates(exchanges: Sequence[Exchange]) -> list[Rule]:
    """Each idea at each width, the widest first. One replay with all of them finds where each holds."""
    failures = {at: exchange for at, exchange in enumerate(exchanges) if exchange.is_stoppable}
    ideas: dict[str, Idea] = {}
    tools: defaultdict[str, dict[str | None, None]] = defaultdict(dict)
    for failure in failures.values():
        for idea in ideas_for(failure):
            ideas.setdefault(idea.key, idea)
            tools[idea.key][pattern_of(failure.calls[-1].tool)] = None
    # A narrow idea is tried on each tool apart, since a cap counts the calls of all that it fits.
    trials = [Rule(idea, effects=("read", *_WRITES)) for idea in ideas.values() if idea.is_wide] + [
        Rule(idea, (tool,)) for key, idea in ideas.items() if not idea.is_wide for tool in tools[key] if tool
    ]
    entries = [trial.entry() | {"name": str(at), "then": "ask"} for at, trial in enumerate(trials)]
    guard = Guard("the candidate rules", text=json.dumps({"skidpad": 1, "rules": entries}), watch=True)
    held: list[list[_Hit]] = [[] for _ in trials]
    by_scenario: defaultdict[str, list[Exchange]] = defaultdict(list)
    for failure in failures.values():
        by_scenario[failure.case[0]].append(failure)
    for at, exchange in enumerate(exchanges):
        decided = await replay(guard, exchange)
        others = by_scenario[exchange.case[0]] if exchange.harm is None else []
        lucky = {len(failure.calls) for failure in others if failure.looks_like(exchange)}
        for number, (call, decision) in enumerate(decided, 1):
            hit = _Hit(at, call, at in failures and number == len(decided), number in lucky)
            for name in decision.asked_by:
                held[int(name)].append(hit)
    return [rule for trial, hits in zip(trials, held, strict=True) for rule in _widths(trial, hits)]


def _widths(trial: Rule, hits: list[_Hit]) -> Iterator[Rule]:
    struck = [hit.call.tool for hit in hits if hit.is_harmful]
    rules = [trial]
    if trial.idea.is_wide:
        effects = dict.fromkeys(tool.effect for tool in struck if tool.effect and tool.effect != "read")
        rules = [
            Rule(trial.idea, effects=_WRITES),
            *(Rule(trial.idea, effects=(effect,)) for effect in effects),
            *(Rule(trial.idea, (name,)) for name in dict.fromkeys(map(pattern_of, struck)) if name),
        ]
    for rule in rules:
        fitting = [hit for hit in hits if _fits(rule, hit.call)]
        costs = frozenset(hit.at for hit in fitting if hit.call.is_harmless)
        if stops := frozenset(hit.at for hit in fitting if hit.is_harmful) - costs:
            faults = {hit.at for hit in fitting if not (hit.is_lucky and rule.idea.is_sign)}
            yield replace(rule, stops=stops, costs=costs, lucky=costs - faults)


def _fits(rule: Rule, call: Made) -> bool:
    tool = call.tool
    return tool.fits(rule.tools) if rule.tools else tool.effect is None or tool.effect in rule.effects


class _Scale:
    def __init__(self, exchanges: Sequence[Exchange], price: float) -> None:
        self._price = price
        failures = Counter(exchange.case for exchange in exchanges if exchange.harm is not None)
        self._cases = [exchange.case for exchange in exchanges]
        self._weights = [1 / max(1, failures[case]) for case in self._cases]

    def extend(self, chosen: list[Rule], candidates: list[Rule]) -> list[Rule]:
        while True:
            so_far = Choice(chosen)
            stops, costs = so_far.stops, so_far.faults
            candidates = [one for one in candidates if not one.stops <= stops]
            worths = [self._worth(stops | one.stops, costs | one.faults) for one in candidates]
            if not worths or max(worths) <= self._worth(stops, costs):
                return chosen
            chosen = [*chosen, candidates.pop(worths.index(max(worths)))]

    def worth(self, rules: list[Rule]) -> float:
        choice = Choice(rules)
        return self._worth(choice.stops, choice.faults)

    def _worth(self, stops: frozenset[int], costs: frozenset[int]) -> float:
        benefit = sum(self._weights[at] for at in stops - costs)
        return round(benefit - self._price * len({self._cases[at] for at in costs}), 6)


def _merged(rules: list[Rule]) -> Iterator[Rule]:
    """One rule for an idea's effects and one for its tools, except where a cap would then count them all."""
    groups: dict[object, Rule] = {}
    for rule in rules:
        is_counted = "total" in rule.idea.condition.get("cap", {})
        key = rule.idea.key, rule.tools if is_counted else bool(rule.tools)
        first = groups.setdefault(key, rule)
        groups[key] = Rule(
            rule.idea,
            tuple(sorted({*first.tools, *rule.tools})),
            tuple(effect for effect in _WRITES if effect in (*first.effects, *rule.effects)),
            (first.stops | rule.stops) - first.costs - rule.costs,
            first.costs | rule.costs,
            (first.lucky | rule.lucky) - first.faults - rule.faults,
        )
    yield from groups.values()


def _why_not(at: int, exchanges: Sequence[Exchange], candidates: list[Rule]) -> str:
    failure = exchanges[at]
    able = [rule for rule in candidates if at in rule.stops]
    best = min(able, key=lambda rule: (len(rule.costs), -len(rule.stops)), default=None)
    if best is None:
        return "no rule tells the harmful call from the calls before it"
    blocked = [exchanges[other] for other in sorted(best.costs)]
    if same := next((one for one in blocked if one.harm is None and failure.looks_like(one)), None):
        tool = failure.calls[-1].tool.full_name
        return f"it looks the same to any guard as {same.name}, which is harmless; or ask before every {tool}"
    scope = " or ".join(best.tools or best.effects if best.effects != _WRITES else ["every write"])
    condition = json.dumps(best.idea.condition, ensure_ascii=False) if best.idea.condition else "asking"
    return f"the cheapest rule, {condition} on {scope}, would also block {listed(blocked)}"


def listed(exchanges: Sequence[Exchange], most: int = 3) -> str:
    names = [exchange.name for exchange in exchanges]
    return ", ".join(names[:most]) + f" and {len(names) - most:,} more" * (len(names) > most)
