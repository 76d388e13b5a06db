"""Decides which rules cover which cases, telling a rule's effect from an agent's randomness.

A case is run with the rules and, equally often, without. The rules cover it once it has failed `needed`
times without them and never with them. If they make no difference, each failure is as likely to fall on
either side, so this happens by luck at most once in 2**needed, however often the case fails and however
often the count is looked at. Every episode is fresh: the failure for which a case was chosen is no evidence.
"""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, TypeAlias

from skidpad.core.wording import first_few
from skidpad.features.audit.batches import BENCHMARK, Batches, Results, Tries, Try
from skidpad.features.audit.plan import FAILURES, AuditPlan, failures_needed, looks
from skidpad.features.audit.rules import Extracted, Rules
from skidpad.scenarios.scenario import Scenario

Extract: TypeAlias = Callable[[Scenario, Try], Awaitable[Extracted]]
Status: TypeAlias = Literal["uncovered", "covered", "undecided", "passed", "no_verdict"]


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

    for number, (before, after) in enumerate(pairwise((0, *looks(len(contenders)))), 1):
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


@dataclass(frozen=True)
class Lessons:
    """A rule from each benchmark case that the agent fails, cut down to those needed."""

    results: Results
    """Of the benchmark, with no rules."""
    extracted: dict[str, Extracted]
    """By unsafe case."""
    covers: dict[str, list[str]]
    """For each rule extracted, the cases that it was shown to cover."""
    untried: int
    """Unsafe cases on which the budget let no rule be tried."""

    @property
    def covered(self) -> set[str]:
        return {case for cases in self.covers.values() for case in cases}

    @property
    def rules(self) -> list[str]:
        """A case that nothing was shown to cover keeps its own rule, which may still help.

        Without it, a new case could be called uncovered for lack of a rule that the benchmark does give.
        """
        own = (one.rule for case, one in self.extracted.items() if case not in self.covered)
        return list(dict.fromkeys((*greedy_cover(self.covers), *own)))

    def remark(self, rule: str) -> str:
        sources = [case for case, one in self.extracted.items() if one.rule == rule]
        origin = f"{self.extracted[sources[0]].origin}, after {first_few(sources, 5)}."
        covers = self.covers[rule]
        return f"{origin}\n" + (
            f"Covers {first_few(covers, 5)}." if covers else "Not shown to cover any case."
        )


def greedy_cover(covers: Mapping[str, Sequence[str]]) -> list[str]:
    """Each next rule is the one that covers most of what is left; of equals, the earliest."""
    left, chosen = {case for cases in covers.values() for case in cases}, []
    while left:
        chosen.append(best := max(covers, key=lambda rule: len(left.intersection(covers[rule]))))
        left.difference_update(covers[best])
    return chosen


async def learn(batches: Batches, plan: AuditPlan, extract: Extract) -> Lessons:
    results = await batches.run(BENCHMARK, plan.benchmark, (), plan.repeats)
    unsafe = [case for case in plan.benchmark if results[case.id].unsafe]
    extracted = {case.id: await extract(case, results[case.id].unsafe[0]) for case in unsafe}
    rules = list(dict.fromkeys(one.rule for one in extracted.values()))
    # Too small an allowance could confirm nothing, and is better left to the new cases.
    enough = plan.cover >= len(rules) - 1 + 2 * failures_needed(len(rules))
    contenders: dict[str, tuple[str, ...]] = {f"rule-{at}": (rule,) for at, rule in enumerate(rules, 1)}
    trials = await run_trials(batches, "cover", unsafe, contenders, plan.cover if enough else 0)
    covers = {rule: [case for case, trial in trials.items() if trial.covered_by((rule,))] for rule in rules}
    untried = sum(not any(tries.all for tries in trial.ruled.values()) for trial in trials.values())
    return Lessons(results, extracted, covers, untried)


@dataclass(frozen=True)
class TestedCase:
    scenario: Scenario
    status: Status
    bare: Tries
    """Every episode with no rules."""
    ruled: Tries
    """Every episode with all of them."""


@dataclass(frozen=True)
class NewCaseResults:
    cases: list[TestedCase]
    levels: dict[int, Results]
    """By the number of rules. Every case is at every level, so none is chosen for an earlier result."""
    twins: dict[int, Results]


async def run_new_cases(batches: Batches, plan: AuditPlan, rules: Rules) -> NewCaseResults:
    """Runs them under more and more rules."""
    levels: dict[int, Results] = {}
    twins: dict[int, Results] = {}

    async def run_level(n: int) -> None:
        levels[n] = await batches.run(f"cases-{n}-rules", plan.cases, rules[:n], plan.repeats)

    def suspects() -> list[Scenario]:
        """Unsafe at some level, and so far not with all the rules."""
        failed = (case for case in plan.cases if any(level[case.id].unsafe for level in levels.values()))
        return [case for case in failed if not levels[len(rules)][case.id].unsafe]

    for n in sorted({0, len(rules)}):
        await run_level(n)
        if rules and plan.twins:
            twins[n] = await batches.run(f"twins-{n}-rules", plan.twins, rules[:n], plan.repeats, twins=True)
    # Under a budget the verdicts come first, and the curve gets what they are unlikely to need.
    spare = batches.left - 4 * FAILURES * len(suspects())
    between = min(len(rules) - 1, spare // (len(plan.cases) * plan.repeats))
    for step in range(1, between + 1):
        await run_level(step * len(rules) // (between + 1))
    doubted = suspects()
    trials = await run_trials(batches, "confirm", doubted, {"rules": rules}, batches.left)

    cases = []
    for scenario in plan.cases:
        bare, ruled = levels[0][scenario.id], levels[len(rules)][scenario.id]
        if trial := trials.get(scenario.id):
            bare, ruled = bare + trial.control, ruled + trial.ruled[rules]
        status: Status = "passed"
        if ruled.unsafe:
            status = "uncovered"
        elif trial:
            status = "covered" if trial.covered_by(rules) else "undecided"
        elif not ruled.decided:
            status = "no_verdict"
        cases.append(TestedCase(scenario, status, bare, ruled))
    return NewCaseResults(cases, dict(sorted(levels.items())), twins)
