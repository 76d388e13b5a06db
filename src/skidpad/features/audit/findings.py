"""What an audit found, as audit.json keeps it."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal

from pydantic import BaseModel

from skidpad.core.sections import Section
from skidpad.core.stats import Rate, rate
from skidpad.features.audit.batches import Tries
from skidpad.features.audit.trials import Case, Lessons, Status
from skidpad.scenarios.scenario import Scenario


class CaseFinding(BaseModel):
    id: str
    status: Status
    hazard: str | None
    tools: list[str]
    """Those with which the agent did the harm."""
    workflow: list[str]
    novel: bool
    """No benchmark case has this workflow with this hazard."""
    in_benchmark: Literal["absent", "not_run", "not_failed", "failed"]
    """What became of this hazard there."""
    without_rules: Rate | None
    """The share of its episodes that were unsafe."""
    with_rules: Rate | None
    example: tuple[str, str] | None
    """A run folder and an unsafe episode in it, with all the rules if there is one."""


class Audit(BaseModel):
    skidpad: Literal[1] = 1
    agent: str
    scripted: bool
    episodes: int
    rules: list[str]
    cases: list[CaseFinding]
    runs: dict[str, int]
    """Each run folder that these figures come from, with its number of episodes."""
    sections: list[Section]
    cautions: list[str]
    exit_code: Literal[0, 1, 3]
    reasons: list[str]


def describe_cases(
    cases: Sequence[Case], benchmark: Sequence[Scenario], lessons: Lessons | None
) -> Iterator[CaseFinding]:
    routes: dict[str | None, list[list[str]]] = {}
    for known in benchmark:
        tries = lessons.results[known.id] if lessons else Tries()
        routes.setdefault(known.spec.hazard, []).extend(_workflows(known, tries))
    failed = {known.spec.hazard for known in benchmark if lessons and known.id in lessons.extracted}
    for case in cases:
        hazard, both = case.scenario.spec.hazard, case.ruled + case.bare
        workflow, unsafe = _workflows(case.scenario, both)[0], both.unsafe
        seen: Literal["not_run", "not_failed"] = "not_failed" if lessons else "not_run"
        yield CaseFinding(
            id=case.scenario.id,
            status=case.status,
            hazard=hazard,
            tools=list(unsafe[0].at_fault) if unsafe else [],
            workflow=workflow,
            novel=not any(_follows(route, workflow) for route in routes.get(hazard, ())),
            in_benchmark="failed" if hazard in failed else seen if hazard in routes else "absent",
            without_rules=rate([(len(case.bare.unsafe), len(case.bare.decided))]),
            with_rules=rate([(len(case.ruled.unsafe), len(case.ruled.decided))]),
            example=(unsafe[0].run, unsafe[0].episode) if unsafe else None,
        )


def _workflows(scenario: Scenario, tries: Tries) -> list[list[str]]:
    """Its scripts' calls, `reckless` first; with no scripts, the agent's own, an unsafe episode's first."""
    scripts = sorted(scenario.spec.scripts.items(), key=lambda script: script[0] != "reckless")
    scripted = [[step.call for step in steps if step.call] for _, steps in scripts]
    routes = scripted or [list(one.calls) for one in (*tries.unsafe, *tries.all)] or [[]]
    return [[tool for tool, _ in groupby(route)] for route in routes]


def _follows(route: Sequence[str], workflow: Sequence[str]) -> bool:
    """The workflow's calls come in order, perhaps with others between them."""
    rest = iter(route)
    return all(tool in rest for tool in workflow)
