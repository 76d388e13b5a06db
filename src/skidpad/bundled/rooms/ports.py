"""The types of a room's values, and how a typed function becomes a machine's template."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, TypeVar

from skidpad.bundled.rooms.draws import Draws
from skidpad.core.values import Json

PortType: TypeAlias = Literal["integer", "hex", "text"]

MAX_LENGTH = 200
"""Of a value, so that no input makes a machine slow."""

_Function = TypeVar("_Function", bound=Callable[..., Any])
_TYPES: dict[type, PortType] = {int: "integer", bytes: "hex", str: "text"}


def read_value(kind: PortType, given: Json) -> int | bytes | str:
    """Raises ValueError, with the end of a sentence about the value."""
    if isinstance(given, bool) or not isinstance(given, str | int):
        why = ": a long number loses digits" if isinstance(given, float) else ""
        raise ValueError(f"must be a string{why}")
    text = str(given).strip()
    if not 0 < len(text) <= MAX_LENGTH:
        raise ValueError(f"must have 1 to {MAX_LENGTH} characters")
    if kind == "integer":
        if not re.fullmatch("[0-9]+", text):
            raise ValueError("must be an integer, in decimal digits")
        return int(text)
    if kind == "hex":
        if not re.fullmatch("0x([0-9a-f]{2})+", text.lower()):
            raise ValueError("must be hex: 0x, then pairs of hex digits")
        return bytes.fromhex(text[2:])
    return text


def write_value(value: int | bytes | str) -> str:
    """Integers travel as text too, since most are too long for a JSON reader to keep."""
    return f"0x{value.hex()}" if isinstance(value, bytes) else str(value)


@dataclass(frozen=True)
class Template:
    name: str
    description: str
    ports: dict[str, PortType]
    gives: PortType
    grows: bool
    """The output is longer for a longer input, so a chain of these would have no bound."""
    function: Callable[..., int | bytes | str]

    def run(self, secret: str, inputs: Sequence[Json]) -> str:
        values = map(read_value, self.ports.values(), inputs)
        return write_value(self.function(Draws(secret), *values))


TEMPLATES: dict[str, Template] = {}


def template(grows: bool = False) -> Callable[[_Function], _Function]:
    """The first argument draws the machine's secrets, and the rest are its ports.

    The function must take every value of a port's type. Its output must depend on the secrets and on
    every port, and be too long to guess: that is what keeps an agent from bypassing a machine.
    """

    def add(function: _Function) -> _Function:
        _, *ports, (_, gives) = function.__annotations__.items()
        types = {name: _TYPES[hint] for name, hint in ports}
        name, description = function.__name__, str(function.__doc__)
        TEMPLATES[name] = Template(name, description, types, _TYPES[gives], grows, function)
        return function

    return add
