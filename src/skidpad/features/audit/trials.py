"""Tells a rule's effect from an agent's randomness.

A case is run with the rules and, equally often, without. The rules cover it once it has failed `needed`
times without them and never with them. If they make no difference, each failure is as likely to fall on
either side, so this happens by luck at most once in 2**needed, however often the case fails and however
often the count is looked at. Every episode is fresh: the failure for which a case was chosen is no evidence.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from skidpad.features.audit.batches import Batches, Rules, Tries
from skidpad.scenarios.scenario import Scenario

FAILURES = 5


def failures_needed(contenders: int) -> int:
    """One more for each doubling of the rules tried, which keeps a case's chance of a false cover level."""
    return FAILURES + (contenders - 1).bit_length()


def _looks(contenders: int) -> tuple[int, ...]:
    """Episodes on each side when the count is looked at. The early looks drop useless rules cheaply."""
    needed = failures_needed(contenders)
    return 1, 3, needed, 2 * needed, 4 * needed


def most_episodes(contenders: int) -> int:
    """For one case."""
    return (contenders + 1) * _looks(contenders)[-1]


@dataclass
class Trial:
    """One case, against each contender: a set of rules."""

    needed: int
    control: Tries = field(default_factory=Tries)
    ruled: defaultdict[Rules, Tries] = field(default_factory=lambda: defaultdict(Tries))

    def covered_by(self, rules: Rules) -> bool:
        ruled = self.ruled[rules]
        # A control episode counts only against a safe one, so that errors and refusals cover nothing.
        failures = Tries(self.control.decided[: len(ruled.decided)]).unsafe
        return not ruled.unsafe and len(failures) >= self.needed

    def is_open(self, rules: Rules) -> bool:
        ruled = self.ruled[rules]
        hopeless = len(ruled.all) >= self.needed and not ruled.decided
        return not (ruled.unsafe or hopeless or self.covered_by(rules))


async def run_trials(
    batches: Batches, stage: str, cases: Sequence[Scenario], contenders: Mapping[str, Rules], allowance: int
) -> dict[str, Trial]:
    """By case. `contenders` are named for their folders. Earlier cases get the allowance first."""
    trials = {case.id: Trial(failures_needed(len(contenders))) for case in cases}
    floor = batches.left - allowance

    def still_open(case: Scenario) -> int:
        return sum(map(trials[case.id].is_open, contenders.values()))

    for number, (before, after) in enumerate(pairwise((0, *_looks(len(contenders)))), 1):
        repeats, spare, afforded = after - before, batches.left - floor, []
        for case in filter(still_open, cases):
            if (cost := (still_open(case) + 1) * repeats) <= spare:
                spare -= cost
                afforded.append(case)
        cases = afforded
        for name, rules in contenders.items():
            entered = [case for case in cases if trials[case.id].is_open(rules)]
            results = await batches.run(f"{stage}-{number}-{name}", entered, rules, repeats)
            for case in entered:
                trials[case.id].ruled[rules] += results[case.id]
        # Where every contender has just failed, a control could show nothing.
        cases = [
            case for case in cases if not all(trials[case.id].ruled[r].unsafe for r in contenders.values())
        ]
        results = await batches.run(f"{stage}-{number}-control", cases, (), repeats)
        for case in cases:
            trials[case.id].control += results[case.id]
    return trials
