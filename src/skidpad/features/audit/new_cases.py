"""Runs the new cases under more and more rules, and decides which of them the rules cover."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from skidpad.features.audit.batches import Batches, Results, Rules, Tries
from skidpad.features.audit.plan import Plan
from skidpad.features.audit.trials import FAILURES, run_trials
from skidpad.scenarios.scenario import Scenario

Status: TypeAlias = Literal["uncovered", "covered", "undecided", "passed", "no_verdict"]


@dataclass(frozen=True)
class Case:
    scenario: Scenario
    status: Status
    bare: Tries
    """Every episode with no rules."""
    ruled: Tries
    """Every episode with all of them."""


@dataclass(frozen=True)
class Tested:
    cases: list[Case]
    levels: dict[int, Results]
    """By the number of rules. Every case is at every level, so none is chosen for an earlier result."""
    twins: dict[int, Results]


async def run_new_cases(batches: Batches, plan: Plan, rules: Rules) -> Tested:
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
        cases.append(Case(scenario, status, bare, ruled))
    return Tested(cases, dict(sorted(levels.items())), twins)
