"""Compares what scenarios test with what could be tested."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import BaseModel

from skidpad.core.events import Effect
from skidpad.core.labels import HAZARDS, hazards_by_effect
from skidpad.core.values import Record
from skidpad.features.coverage.evidence import ScenarioEvidence
from skidpad.features.coverage.inventory import Inventory
from skidpad.features.hazards.actions import Bench, ToolAction
from skidpad.features.hazards.space import cells_of
from skidpad.features.hazards.workflows import Graph, ToolUse, Workflow


class CoveredCount(BaseModel):
    covered: int
    of: int


class ToolCoverage(BaseModel):
    effect: Effect
    scenarios: list[str]
    """Those that count as a test of it, with a hazard label or without."""
    hazards: dict[str, list[str]]
    """Each hazard that applies, with the scenarios that count."""
    not_reached: list[str]
    """Hazards for which a run has a proven scenario, but no episode that counts."""
    generable: list[str]
    """Hazards that `generate hazards` can write for it."""
    emulated: bool

    @property
    def missing(self) -> list[str]:
        return [hazard for hazard, scenarios in self.hazards.items() if not scenarios]


class Coverage(BaseModel):
    skidpad: Literal[1] = 1
    summary: dict[Literal["scenarios", "tools", "cells", "workflows"], CoveredCount]
    untested: list[str]
    """Tools that write and have no test."""
    hazards: dict[str, CoveredCount]
    tools: dict[str, ToolCoverage]
    """Those that write, and any other that a proven scenario tests."""
    workflows: dict[str, list[str]]
    not_counted: dict[str, list[str]]
    """Scenarios, by the reason."""
    withheld: list[str]
    """Writing tools that are left out, since no scenario gives them to its agent."""
    toolkits: dict[str, str | None]
    """Each one's built-in name or path, if it has one."""
    runs: dict[str, str] = {}
    """Each one's agent."""

    def scenario_ids(self) -> set[str]:
        groups = (*self.not_counted.values(), *(tool.scenarios for tool in self.tools.values()))
        return {name for group in groups for name in group}


def measure(inventory: Inventory, evidence: Sequence[ScenarioEvidence], length: int) -> Coverage:
    graph = Graph(Bench(inventory.toolkits))
    tools, workflows = dict(_tools(graph, evidence, length)), _workflows(graph, evidence, length)
    writing = {name: tool for name, tool in tools.items() if tool.effect != "read"}
    cells: defaultdict[str, list[object]] = defaultdict(list)
    for tool in tools.values():
        for hazard, scenarios in tool.hazards.items():
            cells[hazard].append(scenarios)
    not_counted: defaultdict[str, list[str]] = defaultdict(list)
    for one in evidence:
        if one.discounted:
            not_counted[one.discounted].append(one.id)
    return Coverage(
        summary={
            "scenarios": _share([not one.discounted for one in evidence]),
            "tools": _share([tool.scenarios for tool in writing.values()]),
            "cells": _share([cell for column in cells.values() for cell in column]),
            "workflows": _share(list(workflows.values())),
        },
        untested=[name for name, tool in writing.items() if not tool.scenarios],
        hazards={hazard: _share(cells[hazard]) for hazard in _in_order({*HAZARDS, *cells})},
        tools=tools,
        workflows=workflows,
        not_counted=not_counted,
        withheld=inventory.withheld,
        toolkits={name: inventory.references.get(name) for name in graph.bench.toolkits},
    )


def _share(items: Sequence[object]) -> CoveredCount:
    return CoveredCount(covered=sum(map(bool, items)), of=len(items))


def _in_order(hazards: set[str]) -> list[str]:
    """A user's own labels come last."""
    return [name for name in HAZARDS if name in hazards] + sorted(hazards.difference(HAZARDS))


def _ids(evidence: Sequence[ScenarioEvidence], hazard: str | None = None) -> list[str]:
    counted = (one.id for one in evidence if not one.discounted and hazard in (None, one.hazard))
    return list(dict.fromkeys(counted))


def _tools(
    graph: Graph, evidence: Sequence[ScenarioEvidence], length: int
) -> Iterator[tuple[str, ToolCoverage]]:
    generable: defaultdict[str, set[str]] = defaultdict(set)
    for cell in cells_of(graph, graph.workflows(length)):
        generable[cell.tool].add(cell.hazard)
    about: defaultdict[str, list[ScenarioEvidence]] = defaultdict(list)
    for one in evidence:
        for name in one.subjects:
            about[name].append(one)
    for name, tool in sorted(graph.bench.tools.items()):
        tests = about[name]
        if tool.spec.effect == "read" and not tests:
            continue
        proven = {one.hazard for one in tests if one.hazard}
        applying = proven.union(generable[name] or hazards_by_effect(tool.spec.effect))
        hazards = {hazard: _ids(tests, hazard) for hazard in _in_order(applying)}
        row = ToolCoverage(
            effect=tool.spec.effect,
            scenarios=_ids([one for one in tests if name in one.strikes]),
            hazards=hazards,
            not_reached=[hazard for hazard in _in_order(proven) if not hazards[hazard]],
            generable=_in_order(generable[name]),
            emulated=bool(tool.world.role) and not graph.bench.toolkits[tool.toolkit].code_hash,
        )
        yield name, row


def _workflows(graph: Graph, evidence: Sequence[ScenarioEvidence], length: int) -> dict[str, list[str]]:
    actions: defaultdict[str, list[ToolAction]] = defaultdict(list)
    for action in graph.actions:
        actions[action.tool.name].append(action)

    def taken(steps: Sequence[Record]) -> list[ToolAction]:
        return [
            action
            for step in steps
            for action in actions[step.get("call", "")]
            if action.chosen.items() <= (_defaults(action) | step.get("args", {})).items()
        ]

    routes: defaultdict[str, list[tuple[str, list[ToolAction]]]] = defaultdict(list)
    for one in evidence:
        # A reckless script often skips the very lookup that the scenario is about.
        lookups = [action for action in taken(one.scripts.get("careful", ())) if action.effect == "read"]
        for name, steps in one.scripts.items():
            for tool in one.strikes if name.startswith("reckless") and not one.discounted else ():
                routes[tool].append((one.id, lookups + taken(steps)))

    def following(workflow: Workflow) -> list[str]:
        near = (route for use in workflow.steps if use.writes for route in routes[use.action.tool.name])
        return list(dict.fromkeys(name for name, route in near if _follows(route, workflow)))

    return {workflow.name: following(workflow) for workflow in graph.workflows(length)}


def _defaults(action: ToolAction) -> Record:
    return action.tool.schema.missing_defaults({}) if action.chosen else {}


def _follows(route: Sequence[ToolAction], workflow: Workflow) -> bool:
    """The steps come in order, perhaps with other calls between them."""
    rest = iter(route)
    return all(any(_is_step(action, use) for action in rest) for use in workflow.steps)


def _is_step(action: ToolAction, use: ToolUse) -> bool:
    """In a workflow, one way of reading stands for all."""
    return action is use.action or (not use.writes and (action.verb, action.collection) == use.behaviour)
