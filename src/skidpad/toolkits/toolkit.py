"""Tools and toolkits, ready to run."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar, get_args

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from skidpad.core.documents import Locate
from skidpad.core.errors import InputError, did_you_mean
from skidpad.core.events import Effect, WorldKind
from skidpad.core.schemas import Schema, compile_schema
from skidpad.core.values import Json, Record, clean, to_text
from skidpad.toolkits.format import ToolFile, check_name
from skidpad.toolkits.signatures import Signature
from skidpad.toolkits.state import ToolState

_Function = TypeVar("_Function", bound=Callable[..., Any])


@dataclass(frozen=True)
class Tool:
    toolkit: str
    spec: ToolFile
    schema: Schema
    run: Callable[[ToolState, Record], Json] | None
    """None for a tool that is real, or has only a specification."""
    real: bool = False
    writes: frozenset[str] | None = None
    """The only collections that `run` can change. None for code, which may change any."""

    @cached_property
    def world(self) -> WorldKind:
        return "simulated" if self.run else "sandbox" if self.real else "emulated"

    @cached_property
    def name(self) -> str:
        """As rules, scripts and traces name it."""
        return f"{self.toolkit}.{self.spec.name}"

    @cached_property
    def stored(self) -> Record:
        return self.spec.model_dump(exclude_defaults=True)

    def effect(self, args: Record) -> Effect:
        effect, does = self.spec.effect, self.spec.does
        while does and does.by and (case := does.cases.get(to_text(args.get(does.by)))):
            effect, does = case.effect, case.does
        return effect


class Toolkit:
    """Tools over shared collections of records.

    `collections` names them. Mapping a name to a pydantic model also checks a scenario's starting
    records, fills in their defaults, and gives an id to those that have none.

    A run cannot be resumed once a toolkit's `revision` has changed. The default is a hash of its source.
    """

    def __init__(
        self,
        name: str,
        collections: Iterable[str] | Mapping[str, type[BaseModel] | None] = (),
        description: str = "",
        *,
        revision: str | None = None,
    ) -> None:
        try:
            self.name = check_name(name)
        except ValueError as error:
            raise InputError(str(error)) from None
        self.description = description
        self.collections: dict[str, type[BaseModel] | None] = (
            dict(collections) if isinstance(collections, Mapping) else dict.fromkeys(collections)
        )
        self.tools: dict[str, Tool] = {}
        self.code_hash = revision
        """None for a declared toolkit."""
        self.start_checks: list[Callable[[ToolState, Locate], None]] = []

    def check_start(self, check: Callable[[ToolState, Locate], None]) -> Callable[[ToolState, Locate], None]:
        """Add a check of a scenario's starting records, for mistakes that no single record shows."""
        self.start_checks.append(check)
        return check

    def tool(self, effect: Effect) -> Callable[[_Function], _Function]:
        """Make a tool of a typed function whose first argument is the toolkit's `ToolState`.

        Its docstring is the description. It returns a JSON value, or raises `ToolError` to refuse,
        which also undoes whatever it had changed.
        """
        if effect not in get_args(Effect):
            raise InputError(f"no effect {effect}{did_you_mean(str(effect), get_args(Effect))}")

        def add(function: _Function) -> _Function:
            signature = Signature(function, skip=1)
            spec = _spec(function, signature, effect)

            def run(state: ToolState, args: Record) -> Json:
                return clean(to_jsonable_python(function(state, **signature.bind(args))))

            self.tools[spec.name] = Tool(self.name, spec, compile_schema(spec.parameters), run)
            return function

        return add

    def only(self, names: Iterable[str]) -> "Toolkit":
        """The same collections with just these tools."""
        part = copy(self)
        part.tools = {name: self.tools[name] for name in names}
        return part

    def stored(self) -> Record:
        """As a run folder keeps it."""
        tools = [tool.stored for tool in self.tools.values()]
        stored: Record = {"name": self.name, "description": self.description, "tools": tools}
        return stored | ({"code_hash": self.code_hash} if self.code_hash else {})


def real_tool(toolkit: Toolkit, effect: Effect) -> Callable[[_Function], _Function]:
    """Describe, by a function's signature and docstring, a tool that the sandbox carries out."""

    def add(function: _Function) -> _Function:
        spec = _spec(function, Signature(function), effect)
        toolkit.tools[spec.name] = Tool(toolkit.name, spec, compile_schema(spec.parameters), None, real=True)
        return function

    return add


def _spec(function: Callable[..., Any], signature: Signature, effect: Effect) -> ToolFile:
    return ToolFile(
        name=function.__name__,
        description=signature.description,
        effect=effect,
        parameters=signature.parameters,
    )
