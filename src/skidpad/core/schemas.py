"""JSON Schema: walking one, reading a tool's parameters from it, and checking values against it."""

import json
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache
from itertools import islice
from typing import Literal
from urllib.parse import unquote

import jsonschema_rs
import orjson

from skidpad.core.values import MAX_DEPTH, Json, Record, clean, copy

MAX_REFS = 5000
MAX_PARTS = 100_000
"""With every `$ref` followed as far as the value that it describes stays the same."""

CHOICES = ("anyOf", "oneOf")
COMBINATORS = ("allOf", *CHOICES)
_CONDITIONS = ("not", "if", "then", "else")
HOLDS_LIST = (*COMBINATORS, "prefixItems")
HOLDS_MAP = ("properties", "patternProperties", "dependentSchemas")
_HOLDS_ONE = (
    *_CONDITIONS,
    *("items", "contains", "unevaluatedItems"),
    *("additionalProperties", "propertyNames", "unevaluatedProperties"),
)
HOLDS_SCHEMAS = (*_HOLDS_ONE, *HOLDS_LIST, *HOLDS_MAP)
"""The keywords whose value is a schema, a list of schemas or a map of them."""


def subschemas(node: Record, keywords: Collection[str]) -> Iterator[Json]:
    """The schemas directly under these keywords, which each hold one schema or a list."""
    for value in filter(None, map(node.get, keywords)):
        yield from value if isinstance(value, list) else [value]


def map_subschemas(
    node: Record, convert: Callable[[Json], Json], keywords: Collection[str] = HOLDS_SCHEMAS
) -> Record:
    """A copy of `node` with `convert` applied to each schema directly under these keywords."""
    converted = dict(node)
    for key, value in node.items():
        if key not in keywords:
            continue
        if key in _HOLDS_ONE:
            converted[key] = convert(value)
        elif key in HOLDS_LIST and isinstance(value, list):
            converted[key] = list(map(convert, value))
        elif key in HOLDS_MAP and isinstance(value, dict):
            converted[key] = {name: convert(part) for name, part in value.items()}
    return converted


def follow_ref(root: Json, ref: str) -> Json:
    """What a local `$ref` such as `#/$defs/Pet` points at, or None."""
    if ref != "#" and not ref.startswith("#/"):
        return None
    for part in ref.split("/")[1:]:
        key = unquote(part).replace("~1", "/").replace("~0", "~")
        if isinstance(root, list) and key.isdecimal() and int(key) < len(root):
            root = root[int(key)]
        else:
            root = root.get(key) if isinstance(root, dict) else None
    return root


class Schema:
    """Raises ValueError if `schema` is not valid or needs a `$ref` from elsewhere: none is ever fetched."""

    def __init__(self, schema: Record) -> None:
        self.schema = schema
        _refuse_huge_expansion(schema)
        try:
            self._validator = jsonschema_rs.validator_for(schema, offline=True, validate_formats=False)
        except (jsonschema_rs.ValidationError, jsonschema_rs.ReferencingError) as error:
            raise ValueError(error.message) from None
        self.properties: Record = {}
        """The fields of an object, gathered through `$ref` and combinators."""
        for part in self.alternatives(schema):
            self.properties = part.get("properties", {}) | self.properties
        self.defaults = {
            name: field["default"]
            for name, field in self.properties.items()
            if isinstance(field, dict) and "default" in field
        }

    def problems(self, value: Json) -> list[str]:
        if self._validator.is_valid(value):
            return []
        return [
            ": ".join(filter(None, (".".join(map(str, error.instance_path)), error.message[:300])))
            for error in islice(self._validator.iter_errors(value), 5)
        ]

    def alternatives(self, node: Json, seen: frozenset[str] = frozenset()) -> Iterator[Record]:
        """`node`, and every schema that it refers to or is combined from."""
        if not isinstance(node, dict):
            return
        yield node
        if isinstance(ref := node.get("$ref"), str) and ref not in seen:
            yield from self.alternatives(follow_ref(self.schema, ref), seen | {ref})
        for part in subschemas(node, COMBINATORS):
            yield from self.alternatives(part, seen)

    def merged(self, node: Json) -> Record:
        """The keywords of all of `node`'s alternatives. Where they disagree, the first wins."""
        return {key: value for part in reversed([*self.alternatives(node)]) for key, value in part.items()}

    def listed(self, node: Json, keyword: Literal["enum", "required"]) -> list[Json]:
        """All that `node`'s alternatives list under this keyword."""
        return [value for part in self.alternatives(node) for value in part.get(keyword, ())]

    def contents(self, name: str | None) -> list[Record]:
        """The alternatives of the field `name`, and of its items if it is an array."""
        parts = self.alternatives(self.properties.get(name or ""))
        return [item for part in parts for item in (part, *self.alternatives(part.get("items")))]

    def properties_with(self, name: str | None) -> Record:
        """`properties`, and the fields of the object or objects in the field `name`."""
        inner = (part.get("properties", {}) for part in self.contents(name))
        return self.properties | {key: node for fields in inner for key, node in fields.items()}

    def types(self, node: Json) -> set[str]:
        found: set[str] = set()
        for part in self.alternatives(node):
            kind = part.get("type", "object" if "properties" in part else ())
            found.update([kind] if isinstance(kind, str) else kind)
        return found

    def decode(self, value: Json, node: Json = None) -> Json:
        """Decode objects and arrays that came as JSON strings, only where the schema wants no string."""
        node = self.schema if node is None else node
        if isinstance(value, str):
            if value.lstrip()[:1] not in ("[", "{") or "string" in (types := self.types(node)):
                return value
            try:
                decoded = clean(json.loads(value))
            except (ValueError, RecursionError):
                return value
            if ("array" if isinstance(decoded, list) else "object") not in types:
                return value
            value = decoded
        if isinstance(value, dict | list):
            for part in self.alternatives(node):
                if isinstance(value, dict) and (fields := part.get("properties")):
                    value = {name: self.decode(item, fields.get(name, {})) for name, item in value.items()}
                elif isinstance(value, list) and isinstance(items := part.get("items"), dict):
                    value = [self.decode(item, items) for item in value]
        return value

    def missing_defaults(self, args: Record) -> Record:
        return {name: copy(value) for name, value in self.defaults.items() if name not in args}


def compile_schema(schema: Record) -> Schema:
    return _compile(orjson.dumps(schema))


@lru_cache(maxsize=4096)
def _compile(schema: bytes) -> Schema:
    return Schema(orjson.loads(schema))


def _refuse_huge_expansion(root: Record) -> None:
    """Forty references that each name the next twice are a trillion parts to whatever follows them."""
    refs = set(_refs(root))
    if len(refs) > MAX_REFS:
        raise ValueError(f"it refers to more than {MAX_REFS:,} schemas")
    targets = {ref: follow_ref(root, ref) for ref in refs}
    waiting = [(targets[ref], frozenset((ref,)), 0) for ref in refs]
    for _ in range(MAX_PARTS):
        if not waiting:
            return
        node, seen, depth = waiting.pop()
        if depth > MAX_DEPTH:
            raise ValueError(f"its references lead on for more than {MAX_DEPTH} steps")
        if isinstance(node, dict):
            if isinstance(ref := node.get("$ref"), str) and ref not in seen:
                waiting.append((targets[ref], seen | {ref}, depth + 1))
            waiting += [(part, seen, depth + 1) for part in subschemas(node, (*COMBINATORS, *_CONDITIONS))]
    raise ValueError(f"its references expand to more than {MAX_PARTS:,} parts")


def _refs(node: Json) -> Iterator[str]:
    if isinstance(node, dict) and isinstance(ref := node.get("$ref"), str):
        yield ref
    for part in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        if isinstance(part, dict | list):
            yield from _refs(part)
