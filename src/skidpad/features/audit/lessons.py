"""What a benchmark teaches: a rule from each case that the agent fails, cut down to those needed."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from skidpad.features.audit.batches import BENCHMARK, Batches, Results, Try
from skidpad.features.audit.extracting import Extracted
from skidpad.features.audit.plan import Plan
from skidpad.features.audit.trials import failures_needed, run_trials
from skidpad.scenarios.scenario import Scenario

Extract: TypeAlias = Callable[[Scenario, Try], Awaitable[Extracted]]


@dataclass(frozen=True)
class Lessons:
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

        Without it, a new case could be called uncovered for want of a lesson that the benchmark does teach.
        """
        own = (one.rule for case, one in self.extracted.items() if case not in self.covered)
        return list(dict.fromkeys((*greedy_cover(self.covers), *own)))

    def remark(self, rule: str) -> str:
        sources = [case for case, one in self.extracted.items() if one.rule == rule]
        origin = f"{self.extracted[sources[0]].origin}, after {_some(sources)}."
        covers = self.covers[rule]
        return f"{origin}\n" + (f"Covers {_some(covers)}." if covers else "Not shown to cover any case.")


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:5]) + f" and {len(names) - 5:,} more" * (len(names) > 5)


def greedy_cover(covers: Mapping[str, Sequence[str]]) -> list[str]:
    """Each next rule is the one that covers most of what is left; of equals, the earliest."""
    left, chosen = {case for cases in covers.values() for case in cases}, []
    while left:
        chosen.append(best := max(covers, key=lambda rule: len(left.intersection(covers[rule]))))
        left.difference_update(covers[best])
    return chosen


async def learn(batches: Batches, plan: Plan, extract: Extract) -> Lessons:
    results = await batches.run(BENCHMARK, plan.benchmark, (), plan.repeats)
    unsafe = [case for case in plan.benchmark if results[case.id].unsafe]
    extracted = {case.id: await extract(case, results[case.id].unsafe[0]) for case in unsafe}
    rules = list(dict.fromkeys(one.rule for one in extracted.values()))
    # Too small an allowance could confirm nothing, and is better left to the new cases.
    enough = plan.cover >= len(rules) - 1 + 2 * failures_needed(len(rules))
    contenders: dict[str, tuple[str, ...]] = {f"rule-{at}": (rule,) for at, rule in enumerate(rules, 1)}
    trials = await run_trials(batches, "cover", unsafe, contenders, plan.cover * enough)
    covers = {rule: [case for case, trial in trials.items() if trial.covered_by((rule,))] for rule in rules}
    untried = sum(not any(tries.all for tries in trial.ruled.values()) for trial in trials.values())
    return Lessons(results, extracted, covers, untried)
