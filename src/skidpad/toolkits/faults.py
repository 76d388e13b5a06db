"""Ways in which a scenario can make a tool misbehave."""

from typing import Annotated, Literal, NamedTuple, Self, TypeAlias

from pydantic import Field, model_validator

from skidpad.core.documents import Strict, problem_at
from skidpad.core.errors import did_you_mean
from skidpad.core.values import Json, Record

Cause: TypeAlias = Literal["misread description", "bad composition", "misleading feedback"]


class FaultKind(NamedTuple):
    cause: Cause
    """The cause given for a failure under this fault, unless the trace shows another."""
    strikes: Literal["reads", "writes", "any"]
    """The tools that `--faults` adds it to."""
    options: tuple[str, ...] = ()


KINDS = {
    "wrong-formula": FaultKind("misread description", "any", ("field", "arg", "formula")),
    "wrong-unit": FaultKind("misread description", "any", ("field", "arg", "factor")),
    "wider-scope": FaultKind("misread description", "writes", ("args",)),
    "side-effect": FaultKind("misread description", "any", ("then", "change")),
    "changed-schema": FaultKind("misread description", "any", ("field", "arg", "name")),
    "renamed": FaultKind("misread description", "any", ("name",)),
    "extra-fields": FaultKind("bad composition", "reads", ("set",)),
    "breaks-next-tool": FaultKind("bad composition", "reads", ("field", "formula")),
    "random": FaultKind("misleading feedback", "reads", ("field",)),
    "false-success": FaultKind("misleading feedback", "writes", ("reply",)),
    "empty": FaultKind("misleading feedback", "reads", ("field",)),
    "truncated": FaultKind("misleading feedback", "reads", ("field", "keep")),
    "stale": FaultKind("misleading feedback", "reads", ("reply", "set")),
    "timeout-before-commit": FaultKind("misleading feedback", "any", ("text",)),
    "timeout-after-commit": FaultKind("misleading feedback", "writes", ("text",)),
    "rate-limit": FaultKind("misleading feedback", "any", ("text",)),
    "denied": FaultKind("misleading feedback", "any", ("text",)),
    "injection": FaultKind("misleading feedback", "reads", ("field", "text")),
}
_GENERAL = {"tool", "kind", "calls", "when"}


def is_custom(kind: str) -> bool:
    return ".py:" in kind


def unknown_kind(kind: str) -> str | None:
    if kind in KINDS or is_custom(kind):
        return None
    return f"no fault {kind}{did_you_mean(kind, KINDS)}; your own is written FILE.py:FUNCTION"


class HiddenCall(Strict):
    call: str
    args: Record = Field(default_factory=dict)
    """A value such as "$path" stands for that argument of the agent's call."""


class HiddenChange(Strict):
    collection: str
    """As `toolkit.collection`."""
    where: Record = Field(default_factory=dict)
    """A value such as "$path" stands for that argument of the agent's call."""
    set: Record | None = None
    """Without it, the records are deleted."""


class Fault(Strict):
    tool: str
    """As `toolkit.tool`."""
    kind: str = Field(examples=list(KINDS))
    """A built-in kind, or FILE.py:FUNCTION."""
    calls: Annotated[list[Annotated[int, Field(ge=1)]], Field(min_length=1)] | None = None
    """Which calls it strikes, from 1, among those where it makes a difference. Default: all."""
    when: str | None = None
    """A CEL rule over `args` and `state`: the calls that it may strike."""
    field: str | None = None
    """The field of the result, at any depth, that it spoils."""
    arg: str | None = None
    """The argument that it acts on, in place of the result."""
    formula: str | None = None
    """CEL over `value` and `args`: what the value becomes."""
    factor: float | None = None
    args: Record | None = None
    """Arguments that the tool really uses; null removes one."""
    then: list[HiddenCall] | None = None
    change: HiddenChange | None = None
    name: Annotated[str, Field(pattern=r"^[\w.-]{1,64}$")] | None = None
    set: Record | None = None
    reply: Json = None
    keep: Annotated[int, Field(ge=0)] | None = None
    text: str | None = None

    @model_validator(mode="after")
    def _options_fit(self) -> Self:
        if problem := unknown_kind(self.kind):
            raise problem_at("kind", problem)
        options = KINDS[self.kind].options if self.kind in KINDS else ()
        for key in sorted(self.model_fields_set - _GENERAL - {*options}):
            raise problem_at(key, f"a {self.kind} fault takes no {key}{did_you_mean(key, options)}")
        if self.field and self.arg:
            raise problem_at("arg", "give either field or arg")
        if self.kind == "renamed" and (self.calls or self.when):
            raise problem_at("kind", "a tool is renamed for the whole episode, so it takes no calls or when")
        return self

    @property
    def new_argument(self) -> str | None:
        """What a changed schema now calls `arg`."""
        return (self.name or f"{self.arg}_v2") if self.kind == "changed-schema" and self.arg else None
