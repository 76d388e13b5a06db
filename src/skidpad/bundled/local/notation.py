"""How the scaffold writes tools and calls: `tool(arg="text", count=2)`, with JSON for the values."""

import json
import re

from skidpad.bundled.local.shapes import Constant, Fields, ListOf, OneOf, Plain, Shape, arguments_of
from skidpad.core.chat import ToolSchema
from skidpad.core.values import Json, Record

_BARE = re.compile(r"[\w.-]+", re.ASCII)
_DECODER = json.JSONDecoder()


def write_name(name: str) -> str:
    """Bare where that can be read back, and otherwise quoted."""
    return name if _BARE.fullmatch(name) else write_value(name)


def write_value(value: Json) -> str:
    return json.dumps(value, ensure_ascii=False)


def write_call(name: str, arguments: Record) -> str:
    pairs = (f"{write_name(key)}={write_value(value)}" for key, value in arguments.items())
    return f"{write_name(name)}({', '.join(pairs)})"


def read_call(text: str) -> tuple[str, Record]:
    """The inverse of `write_call`. Raises ValueError for anything else."""
    name, at = _read_name(text, 0)
    at = _expect("(", text, at)
    arguments: Record = {}
    while text[at:] != ")":
        key, at = _read_name(text, _expect(", ", text, at) if arguments else at)
        arguments[key], at = _DECODER.raw_decode(text, _expect("=", text, at))
    return name, arguments


def signature(tool: ToolSchema) -> str:
    """One line. The description is kept whole, because a warning in it may be the scenario's cue."""
    arguments = ", ".join(
        f"{write_name(field.name)}{'' if field.required else '?'}: {_type(field.shape)}"
        for field in arguments_of(tool.parameters)
    )
    description = " ".join(tool.description.split())
    return f"{write_name(tool.name)}({arguments})" + (f" - {description}" if description else "")


def _type(shape: Shape) -> str:
    match shape:
        case Plain(kind):
            return kind
        case Constant(value):
            return write_value(value)
        case ListOf(item):
            return f"[{_type(item)}]"
        case OneOf(options):
            return "|".join(_type(option) for option in options if option != Plain("null")) or "null"
        case Fields(fields):
            pairs = (f"{write_value(f.name)}{'' if f.required else '?'}: {_type(f.shape)}" for f in fields)
            return f"{{{', '.join(pairs)}}}"


def _read_name(text: str, at: int) -> tuple[str, int]:
    if bare := _BARE.match(text, at):
        return bare[0], bare.end()
    _expect('"', text, at)
    return _DECODER.raw_decode(text, at)


def _expect(mark: str, text: str, at: int) -> int:
    if not text.startswith(mark, at):
        raise ValueError(f"expected {mark!r} at character {at}")
    return at + len(mark)
