"""The part of a JSON Schema that a signature and a grammar can express.

Ranges, patterns and the like are left to the gateway, which checks every call against the whole schema.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

from skidpad.core.schemas import follow_ref, subschemas
from skidpad.core.values import Json, Record

_MAX_DEPTH = 8


@dataclass(frozen=True, slots=True)
class Plain:
    kind: str
    """A JSON type, or `any`."""


@dataclass(frozen=True, slots=True)
class Constant:
    value: Json


@dataclass(frozen=True, slots=True)
class ListOf:
    item: "Shape"


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    shape: "Shape"
    required: bool


@dataclass(frozen=True, slots=True)
class Fields:
    fields: tuple[Field, ...]
    """The required ones come first."""


@dataclass(frozen=True, slots=True)
class OneOf:
    options: tuple["Shape", ...]


Shape: TypeAlias = Plain | Constant | ListOf | Fields | OneOf

ANY = Plain("any")


def arguments_of(parameters: Record) -> tuple[Field, ...]:
    shape = _shape(parameters, parameters, ())
    return shape.fields if isinstance(shape, Fields) else ()


def _shape(schema: Json, root: Record, outer: tuple[Json, ...]) -> Shape:
    """`outer` holds the schemas that this one is inside, so that a recursive one ends."""
    if not isinstance(schema, dict) or len(outer) > _MAX_DEPTH or any(schema is each for each in outer):
        return ANY

    def inner(part: Json) -> Shape:
        return _shape(part, root, (*outer, schema))

    if "const" in schema:
        return Constant(schema["const"])
    if schema.get("enum"):
        return OneOf(tuple(map(Constant, schema["enum"])))
    kind = schema.get("type")
    if isinstance(kind, list) and kind:
        return OneOf(tuple(inner({**schema, "type": each}) for each in kind))
    if kind in ("string", "number", "integer", "boolean", "null"):
        return Plain(kind)
    if kind == "array":
        return ListOf(inner(schema.get("items")))
    if properties := schema.get("properties"):
        required = schema.get("required", ())
        names = dict.fromkeys([*properties, *required])
        return _fields(Field(name, inner(properties.get(name)), name in required) for name in names)
    if "$ref" in schema:
        return inner(follow_ref(root, schema["$ref"]))
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return OneOf(tuple(map(inner, options)))
    if parts := [inner(part) for part in subschemas(schema, ["allOf"])]:
        merged = {field.name: field for part in parts if isinstance(part, Fields) for field in part.fields}
        return _fields(merged.values()) if merged else parts[0]
    return Plain("object") if kind == "object" else ANY


def _fields(fields: Iterable[Field]) -> Fields:
    return Fields(tuple(sorted(fields, key=lambda field: not field.required)))
