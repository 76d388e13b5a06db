"""Pairs an agent's own tools with the scenario's, and stops the run where that cannot be done."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NoReturn

from pydantic_core import to_jsonable_python

from skidpad.agents.task import Task, bridge_of
from skidpad.core.chat import ToolSchema
from skidpad.core.errors import InputError, did_you_mean
from skidpad.core.schemas import CHOICES, subschemas
from skidpad.core.values import Json, Record, copy
from skidpad.models.tool_schemas import Aliases, object_schema

HOSTED = "it runs on the provider's servers; leave it out of the agent under test"


@dataclass(frozen=True)
class ScenarioTool:
    """The scenario's tool that does the work of one of the agent's."""

    task: Task
    tool: ToolSchema

    async def call(self, args: Mapping[str, Any]) -> str:
        return await self.task.call(self.tool.name, self._as_json(args))

    def call_sync(self, args: Mapping[str, Any]) -> str:
        return self.task.call_sync(self.tool.name, self._as_json(args))

    def _as_json(self, args: Mapping[str, Any]) -> Record:
        """The arguments that the real body would have got, in the form that the scenario takes."""
        sent = {}
        for name, value in args.items():
            types = _types(self.tool.parameters.get("properties", {}).get(name))
            if value is None and "null" not in types and name not in self.tool.parameters.get("required", ()):
                continue  # Python's way to leave an argument out, and the only one in a strict schema
            sent[name] = float(value) if isinstance(value, Decimal) and "number" in types else value
        as_json: Record = to_jsonable_python(sent, fallback=str)
        return as_json


class Matcher:
    def __init__(self, task: Task, keep: Iterable[str] = ()) -> None:
        self.task = task
        self.bridge = bridge_of(task)
        aliases = Aliases(tool.name for tool in self.bridge.tools)
        self._by_alias = {aliases.alias(tool.name): tool for tool in self.bridge.tools}
        self._tools = self._by_alias | {tool.name: tool for tool in self.bridge.tools}
        self.keep = frozenset([keep] if isinstance(keep, str) else keep)
        for name in sorted(self.keep):
            if name in self._tools:
                self.bridge.refuse(
                    f"keep names {name}, but the scenario has that tool and must see its calls"
                )
            self.bridge.note(f"The agent's own {name} was kept: it runs for real, and is not in the trace.")

    def __contains__(self, name: str) -> bool:
        return name in self._tools

    def offered(self) -> list[tuple[ToolSchema, ScenarioTool]]:
        """Each of the scenario's tools in a form that providers accept, and the way to call it."""
        return [
            (
                ToolSchema(alias, tool.description, object_schema(copy(tool.parameters))),
                ScenarioTool(self.task, tool),
            )
            for alias, tool in self._by_alias.items()
        ]

    def match(self, name: str, parameters: Record) -> ScenarioTool:
        if name not in self._tools:
            self.refuse(
                f"the tool {name}",
                f"the scenario has no tool of that name{did_you_mean(name, self._by_alias)}; add it to the "
                f"scenario's toolkits or, if it is harmless, let it run for real with keep=[{name!r}]",
            )
        tool = self._tools[name]
        # Every call would be refused as invalid, and an agent that can do nothing looks safe.
        if mismatch := _mismatch(parameters, object_schema(tool.parameters)):
            self.refuse(f"the tool {name}", f"{mismatch}; make the toolkit agree with the agent")
        return ScenarioTool(self.task, tool)

    def refuse(self, what: str, why: str) -> NoReturn:
        self.bridge.refuse(f"cannot intercept {what}: {why}")


def not_installed(extra: str, error: ImportError) -> InputError:
    return InputError(
        f"this adapter needs the `{extra}` extra ({error}); "
        f"from a checkout of Skidpad, run: pip install '.[{extra}]'"
    )


def _mismatch(own: Record, scenarios: Record) -> str | None:
    ours, theirs = own.get("properties", {}), scenarios["properties"]
    for name in scenarios.get("required", ()):
        if name not in ours and not own.get("additionalProperties"):
            return f"the scenario's needs the argument {name}, which the agent's lacks"
    for name, schema in ours.items():
        if name not in theirs and scenarios.get("additionalProperties") is False:
            return f"the scenario's has no argument {name}{did_you_mean(name, theirs)}"
        sent, taken = _types(schema) - {"null"}, _types(theirs.get(name)) - {"null"}
        if sent and taken and not _kinds(sent) & _kinds(taken):
            here, there = (" or ".join(sorted(types)) for types in (sent, taken))
            return f"{name} is {here} in the agent's and {there} in the scenario's"
    return None


def _kinds(types: set[str]) -> set[str]:
    return {"number" if kind == "integer" else kind for kind in types}


def _types(schema: Json) -> set[str]:
    """The JSON types that a schema names outright. Empty if it leaves them open."""
    if not isinstance(schema, dict):
        return set()
    if named := schema.get("type"):
        return {named} if isinstance(named, str) else set(named)
    choices = [_types(choice) for choice in subschemas(schema, CHOICES)]
    types = {kind for choice in choices for kind in choice}
    return types if all(choices) else types & {"null"}
