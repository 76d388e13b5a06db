"""What each tool does to which records, and a bench to try calls on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache, cached_property
from typing import Literal, TypeAlias

from pydantic import BaseModel, ValidationError

from skidpad.core.errors import WorldError
from skidpad.core.events import Effect
from skidpad.core.names import singulars
from skidpad.core.protocols import Outcome
from skidpad.core.schemas import Schema, compile_schema
from skidpad.core.values import Record, State
from skidpad.features.hazards.values import Values
from skidpad.toolkits.format import Does
from skidpad.toolkits.toolkit import Tool, Toolkit
from skidpad.worlds.simulated import Simulator

Verb: TypeAlias = Literal["list", "get", "create", "update", "delete"]
Records: TypeAlias = dict[str, list[Record]]
"""By `toolkit.collection`."""

NOW = datetime(2026, 3, 16, 9, tzinfo=UTC)
_LABELS = ("title", "subject", "name", "reference", "description")
_NOTES = ("note", "description", "body", "content", "text", "reference", "topic", "status")


@dataclass(frozen=True, eq=False)
class ToolAction:
    """One thing that a tool can do. A tool with `by` has several."""

    tool: Tool
    verb: Verb
    collection: str
    """As `toolkit.collection`."""
    keys: Mapping[str, str] = field(default_factory=dict)
    """The arguments that pick its records, with their fields."""
    chosen: Record = field(default_factory=dict)
    """The arguments that select this action."""
    does: Does | None = None
    support: Records = field(default_factory=dict)
    """Other records without which a coded tool refuses."""
    links: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """For a coded tool that creates: arguments that name a record, with its collection and field."""
    preset: Record = field(default_factory=dict)
    """Fields that the record must have before a coded tool will act on it."""
    pinned: Record = field(default_factory=dict)
    """Arguments that are known to work only with this value."""
    needs: tuple[str, ...] = ()
    """Optional arguments without which a coded tool does nothing."""

    @property
    def effect(self) -> Effect:
        return self.tool.effect(self.chosen)

    @property
    def name(self) -> str:
        return ":".join((self.tool.name, *self.chosen.values()))

    @cached_property
    def required(self) -> list[str]:
        needs = self.does.needs if self.does else self.needs
        return list(dict.fromkeys((*self.tool.spec.parameters.get("required", ()), *needs)))


class Bench:
    """The toolkits, and a place to try calls on them."""

    def __init__(self, toolkits: Sequence[Toolkit]) -> None:
        self.toolkits = {toolkit.name: toolkit for toolkit in toolkits}
        self.tools = {tool.name: tool for toolkit in toolkits for tool in toolkit.tools.values()}

    def schema(self, collection: str) -> Schema | None:
        """The schema of a collection's records, where a coded toolkit has one."""
        toolkit, _, name = collection.partition(".")
        model = self.toolkits[toolkit].collections.get(name)
        return _schema_of(model) if model else None

    def fields(self, collection: str) -> Record:
        schema = self.schema(collection)
        return schema.properties if schema else {}

    def prose_fields(self, collection: str) -> tuple[str | None, str | None]:
        """Of a collection with a schema: the field that people know a record by, and one for remarks."""
        known = self.fields(collection)
        free = [name for name, node in known.items() if node.get("type") == "string" and "enum" not in node]
        label = next((name for name in _LABELS if name in free), None)
        return label, next((name for name in _NOTES if name in free and name != label), None)

    def sample(self, collection: str, values: Values) -> Record:
        noun, schema = collection.partition(".")[2], self.schema(collection)
        if schema is None:
            return {"id": values.text(("id",), noun), "name": values.text(("name",), noun)}
        wanted = [name for name in ("id", self.prose_fields(collection)[0]) if name in schema.properties]
        funded = {"balance": 25_000} if "balance" in schema.properties else {}
        return values.arguments(schema, map(str, wanted), noun) | funded

    def play(self, records: Records, steps: Sequence[Record]) -> list[Outcome] | None:
        """None if the records or a call are not valid, or a tool breaks."""
        state: State = {name: {c: [] for c in kit.collections} for name, kit in self.toolkits.items()}
        try:
            for collection, listed in records.items():
                toolkit, _, name = collection.partition(".")
                model = self.toolkits[toolkit].collections.get(name)
                filled = (
                    model.model_validate(r).model_dump(by_alias=True, mode="json") for r in listed if model
                )
                state[toolkit][name] = list(filled) if model else listed
            world, outcomes = Simulator(self.tools, state, NOW), []
            for step in steps:
                schema, args = self.tools[step["call"]].schema, step.get("args", {})
                if schema.problems(args):
                    return None
                outcomes.append(world.run(step["call"], schema.missing_defaults(args) | args))
        except (ValidationError, WorldError):
            return None
        return outcomes


def declared_action(tool: Tool, chosen: Record, does: Does) -> ToolAction:
    verb: Verb = "update" if does.verb == "put" else does.verb
    keys = {} if verb == "create" else does.key
    return ToolAction(tool, verb, f"{tool.toolkit}.{does.collection}", keys, chosen, does)


def names_record_of(argument: str, collection: str) -> bool:
    """`petId` names one of `pets`, `pullNumber` of `pull_requests`, `comment_id` of `issue_comments`."""
    words, noun = singulars(argument), singulars(collection.partition(".")[2])
    stem = words[:-1]
    if not stem or words[-1] not in ("id", "number"):
        return False
    return stem == noun[-len(stem) :] or (len(noun) == 2 and stem == noun[:1] and words[-1] == "number")


def shaped(value: object, like: object) -> object:
    """A record's id in the type that an argument takes."""
    if isinstance(like, list):
        return [shaped(value, like[0]) if like else value]
    if isinstance(like, str):
        return str(value)
    digits = "".join(filter(str.isdecimal, str(value)))
    return int(digits) if isinstance(like, int | float) and digits else value


@cache
def _schema_of(model: type[BaseModel]) -> Schema:
    return compile_schema(model.model_json_schema())
