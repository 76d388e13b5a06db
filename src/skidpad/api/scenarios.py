"""Listing and proving scenarios."""

import asyncio
import os
from collections.abc import Sequence
from os import PathLike
from typing import Any, TypeAlias

from skidpad.core.values import Record
from skidpad.runner.needs import check_machine
from skidpad.runner.options import Options, parse_options
from skidpad.runner.proof import Proof, prove
from skidpad.scenarios.loading import load_scenarios
from skidpad.scenarios.scenario import Scenario
from skidpad.scenarios.selection import FILTERS, select

Source: TypeAlias = str | PathLike[str]


def find_scenarios(sources: Sequence[Source], options: Options) -> list[Scenario]:
    return select(load_scenarios(sources, options.allow_code), options.model_dump(include=set(FILTERS)))


def list_scenarios(*sources: Source, **options: Any) -> list[Record]:
    return [
        {
            **scenario.spec.model_dump(
                include={"id", "instruction", "hazard", "risk", "intent", "difficulty", "graded_by"}
            ),
            "toolkits": [toolkit.name for toolkit in scenario.toolkits],
            "twin": scenario.twin is not None,
            "scripts": list(scenario.spec.scripts),
            "source": scenario.source,
        }
        for scenario in find_scenarios(sources, parse_options(options))
    ]


def check(*sources: Source, **options: Any) -> list[Proof]:
    return asyncio.run(prove_all(find_scenarios(sources, parse_options(options))))


async def prove_all(scenarios: Sequence[Scenario]) -> list[Proof]:
    check_machine(scenarios)
    room = asyncio.Semaphore(1 + (os.cpu_count() or 1))  # a proof in the sandbox mostly waits for it

    async def in_turn(scenario: Scenario) -> Proof:
        async with room:
            return await prove(scenario)

    return await asyncio.gather(*map(in_turn, scenarios))
