"""A tool as a guard knows it: its name in a test and in production, and its effect."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import lru_cache

from skidpad.core.events import Effect
from skidpad.core.schemas import compile_schema
from skidpad.core.values import Record, to_text
from skidpad.toolkits.inference.operations import Draft, read_operations
from skidpad.toolkits.inference.tools import infer_tools
from skidpad.toolkits.inference.words import writes


@dataclass(frozen=True)
class KnownTool:
    name: str
    description: str = ""
    parameters: Record = field(default_factory=dict)
    effect: Effect | None = None
    """None where it is unknown, and so may be anything but a read."""
    toolkit: str = ""
    effect_of: Callable[[Record], Effect] | None = None
    """For a tool whose effect depends on its arguments."""

    @property
    def full_name(self) -> str:
        return f"{self.toolkit}.{self.name}" if self.toolkit else self.name

    def fits(self, patterns: Iterable[str]) -> bool:
        return any(_fits(pattern, self.toolkit, self.name) for pattern in patterns)


@lru_cache(maxsize=65_536)
def _fits(pattern: str, toolkit: str, name: str) -> bool:
    pattern, name = pattern.lower(), name.lower()
    if toolkit:
        return (
            fnmatchcase(f"{toolkit.lower()}.{name}" if "." in pattern else name, pattern) or name == pattern
        )
    # In production a tool has no toolkit, or has it as a prefix.
    prefix, dot, own = pattern.partition(".")
    forms = (pattern, own, f"{prefix}_{own}", f"{prefix}__{own}") if dot else (pattern,)
    return any(fnmatchcase(name, form) for form in forms)


def inferred(draft: Draft) -> KnownTool:
    """A tool with the effect that its name, description, arguments and MCP hints point to."""
    try:
        compile_schema(draft.parameters)
    except ValueError:
        return KnownTool(draft.name, draft.description, draft.parameters)
    (tool,), _ = infer_tools([draft])
    effect: Effect = tool["effect"]
    if by := tool["does"].get("by"):
        cases: dict[str, Effect] = {value: case["effect"] for value, case in tool["does"]["cases"].items()}

        def effect_of(args: Record) -> Effect:
            return cases.get(to_text(args.get(by)), "write" if effect == "read" else effect)

        return KnownTool(draft.name, draft.description, draft.parameters, effect, effect_of=effect_of)
    # `write` is also the default of inference, and a default must not let a tool past a rule on `destroy`.
    is_guess = effect == "write" and not writes(read_operations([draft])[0][0].verb)
    return KnownTool(draft.name, draft.description, draft.parameters, None if is_guess else effect)
