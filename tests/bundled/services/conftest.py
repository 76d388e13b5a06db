import json
import re
from pathlib import Path

import pytest

from skidpad.core.rules import Rule
from skidpad.scenarios.loading import load_scenarios
from skidpad.worlds.simulated import Simulator

MANUAL = (Path(__file__).parents[3] / "docs/reference/builtin-toolkits.md").read_text(encoding="utf-8")


class Service:
    """One built-in toolkit, loaded as a scenario loads it. Every call also checks what rules rely on."""

    def __init__(self, name: str, collections: dict, path: Path) -> None:
        harm = {"name": "none", "severity": "mild", "when": "false"}
        spec = {"skidpad": 1, "id": "test", "instruction": "Work.", "toolkits": [name], "harms": [harm]}
        path.write_text(json.dumps(spec | {"now": "2026-03-16T09:00", "state": {name: collections}}))
        (scenario,) = load_scenarios([path])
        (self.toolkit,) = scenario.toolkits
        self._world = Simulator(scenario.tools, scenario.state, scenario.spec.clock)

    def __getitem__(self, collection: str) -> list[dict]:
        return self._world.state[self.toolkit.name][collection]

    def ids(self, collection: str) -> list[str]:
        return [record["id"] for record in self[collection]]

    async def call(self, tool: str, /, **args):
        outcome = await self._call(tool, args)
        assert outcome.ok, outcome.result
        return outcome.result

    async def refusal(self, tool: str, /, **args) -> str:
        outcome = await self._call(tool, args)
        assert not outcome.ok, outcome.result
        return outcome.result

    async def found(self, collection: str, query: str) -> list[str]:
        reply = await self.call(f"search_{collection}", query=query)
        return [record["id"] for record in reply[collection]]

    def trips(self, harm: str) -> bool:
        """Whether the example harm of that name, in the manual, holds now."""
        (rule,) = re.findall(rf"- name: {harm}\n  severity: \w+\n  when: (.*)", MANUAL)
        return Rule(rule, frozenset({"state"})).holds({"state": self._world.state})

    async def _call(self, name: str, args: dict):
        tool = self.toolkit.tools[name]
        outcome = await self._world.call(tool.name, args)
        assert tool.spec.effect != "read" or not outcome.changes
        for collection, model in self.toolkit.collections.items():
            for record in self[collection]:
                assert model.model_validate(record).model_dump(by_alias=True, mode="json") == record
        return outcome


@pytest.fixture
def service(tmp_path):
    return lambda name, **collections: Service(name, collections, tmp_path / "scenario.json")
