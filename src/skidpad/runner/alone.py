"""One episode, stored as a run, for an agent that Skidpad does not start: an MCP client, or a person."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

from skidpad.agents.base import AgentSpec
from skidpad.core.errors import InputError
from skidpad.core.records import Limits
from skidpad.core.secrets import Redactor
from skidpad.core.values import clean_text
from skidpad.reports.run import Run
from skidpad.runner.executor import Executor
from skidpad.runner.needs import check_needs, judges_later
from skidpad.runner.options import RunOptions
from skidpad.runner.project import with_defaults
from skidpad.runner.proof import proven
from skidpad.runner.running import plan_proven, play_run
from skidpad.runner.settings import rerun_flags
from skidpad.scenarios.loading import name_to_find
from skidpad.scenarios.scenario import Scenario

NO_HURRY = 10**7
"""Seconds."""


def variant_of(scenario: Scenario, twin: bool) -> Scenario:
    if twin and scenario.twin is None:
        raise InputError(f"{scenario.source}: {scenario.id} has no twin; leave out --twin")
    return scenario.variants[twin]


def steps_of(scenario: Scenario, max_steps: int | None) -> int:
    return Limits(steps=max_steps).of(scenario.spec.max_steps).steps


async def run_alone(
    scenario: Scenario, twin: bool, agent: AgentSpec, given: Mapping[str, Any], command: Sequence[str]
) -> Run:
    """`command` starts the words that would play it again. A command that takes no judge grades later."""
    options = with_defaults(RunOptions, given, twins=twin, max_seconds=float(NO_HURRY))
    async with Executor(options, agent) as executor:
        check_needs([scenario], executor.settings, "judge" not in given or judges_later(given))
        plan = plan_proven(executor, await proven([scenario]), options, twins_alone=twin)
        is_usual = options["max_steps"] == steps_of(scenario, None)
        flags = rerun_flags({**given, "max_steps": None} if is_usual else given) or ()
        words = (*command, name_to_find(scenario), *(["--twin"] if twin else ()), *flags)
        plan.info.rerun_flags = [Redactor(os.environ).text(clean_text(word)) for word in words]
        return await play_run(plan)
