"""OpenAPI's schemas as JSON Schemas that stand alone."""

import re

from skidpad.core.names import vocabulary
from skidpad.core.schemas import HOLDS_LIST, HOLDS_MAP, HOLDS_SCHEMAS, follow_ref, map_subschemas
from skidpad.core.values import Json, Record

_DROPPED = vocabulary(
    "nullable discriminator xml externalDocs example examples $schema $id $defs "
    "$recursiveAnchor $recursiveRef"
)
_ONLY_WORDS = ("description", "title", "summary", "deprecated")
_MOST_MERGES = 1000


class TooLarge(Exception):
    pass


class SchemaConverter:
    """For one schema. What its `$ref`s lead to is gathered in `$defs`; nothing is fetched."""

    def __init__(self, document: Record, is_request: bool, most_parts: int | None = None) -> None:
        self.unread: list[str] = []
        """References that are remote or lead nowhere."""
        self.is_too_nested = False
        """Whether `flatten` gave up on some `allOf`."""
        self._document = document
        self._hidden = "readOnly" if is_request else "writeOnly"
        self._parts_left = most_parts
        self._merges_left = _MOST_MERGES
        self._names: dict[str, str] = {}
        self._waiting: list[str] = []

    def resolve(self, node: Json) -> Record:
        """The object that `node` is or refers to; an empty one if there is none."""
        seen = set()
        while isinstance(node, dict) and isinstance(ref := node.get("$ref"), str):
            target = None if ref in seen else follow_ref(self._document, ref)
            if not isinstance(target, dict):
                self.unread.append(ref)
                target = {}
            seen.add(ref)
            node = target | {key: value for key, value in node.items() if key != "$ref"}
        return node if isinstance(node, dict) else {}

    def flatten(self, node: Json, depth: int = 0) -> Record:
        """With the parts of an `allOf` merged, so that an object's fields can become arguments."""
        node = self.resolve(node)
        self._merges_left -= 1
        if not isinstance(node.get("allOf"), list):
            return as_map(node)
        if depth > 8 or self._merges_left < 0:
            self.is_too_nested = True
            return as_map(node)
        merged: Record = {}
        own = {key: value for key, value in node.items() if key != "allOf"}
        for part in (*(self.flatten(part, depth + 1) for part in node["allOf"]), own):
            fields = dict(as_map(merged.get("properties")))
            for name, field in as_map(part.get("properties")).items():
                fields[name] = {"allOf": [fields[name], field]} if fields.get(name, field) != field else field
            required = list(dict.fromkeys(names(merged.get("required")) + names(part.get("required"))))
            merged |= part | {k: v for k, v in (("properties", fields), ("required", required)) if v}
        return merged

    def finish(self, node: Record) -> Record:
        schema: Record = self._convert(node)
        definitions = {}
        while self._waiting:  # not by recursion: chains of references run to thousands
            ref = self._waiting.pop(0)
            definitions[self._names[ref]] = self._convert(self.resolve({"$ref": ref}))
        return schema | ({"$defs": definitions} if definitions else {})

    def _convert(self, node: Json) -> Json:
        if not isinstance(node, dict):
            return node
        if self._parts_left is not None:
            self._parts_left -= 1
            if self._parts_left < 0:
                raise TooLarge
        if isinstance(ref := node.get("$ref"), str):
            target = self.resolve({"$ref": ref})
            if not any(key in target for key in HOLDS_SCHEMAS):
                node = self.resolve(node)
            else:
                node = node | {"$ref": f"#/$defs/{self._name(ref)}"}
        schema = map_subschemas(self._kept(node), self._convert)
        hidden = as_map(node.get("properties")).keys() - as_map(schema.get("properties")).keys()
        schema["required"] = [
            name for name in dict.fromkeys(names(node.get("required"))) if name not in hidden
        ]
        if not schema["required"]:
            del schema["required"]
        _restate_bounds(schema)
        return _or_null(schema) if node.get("nullable") is True else schema

    def _kept(self, node: Record) -> Record:
        """Without OpenAPI's own keywords, and without the fields that are not sent in this direction."""
        kept: Record = {}
        for key, value in node.items():
            if key in HOLDS_MAP and isinstance(value, dict):
                kept[key] = {name: part for name, part in value.items() if not self._is_hidden(part)}
            elif key == "oneOf" and "anyOf" not in node and isinstance(value, list):
                # A discriminator tells apart what `oneOf` alone would refuse for fitting twice.
                kept["anyOf"] = value
            elif key not in _DROPPED and not key.startswith("x-"):
                kept[key] = value
        return kept

    def _is_hidden(self, field: Json) -> bool:
        return self.resolve(field).get(self._hidden) is True

    def _name(self, ref: str) -> str:
        if ref not in self._names:
            name = re.sub(r"[^A-Za-z0-9_.-]", "_", ref.rpartition("/")[2])
            taken = name in self._names.values()
            self._names[ref] = f"{name}_{len(self._names)}" if taken else name
            self._waiting.append(ref)
        return self._names[ref]


def as_map(value: Json) -> Record:
    return value if isinstance(value, dict) else {}


def names(value: Json) -> list[str]:
    return [str(name) for name in value] if isinstance(value, list) else []


def _restate_bounds(schema: Record) -> None:
    """In 3.0 `exclusiveMinimum` is a switch on `minimum`."""
    for bound, exclusive in (("minimum", "exclusiveMinimum"), ("maximum", "exclusiveMaximum")):
        if isinstance(schema.get(bound), str) and re.fullmatch(r"-?[0-9]{19,99}", schema[bound]):
            schema[bound] = float(schema[bound])  # the YAML reader keeps what is beyond 64 bits as text
        if isinstance(schema.get(exclusive), bool) and schema.pop(exclusive) and bound in schema:
            schema[exclusive] = schema.pop(bound)


def _or_null(schema: Record) -> Record:
    if any(key in schema for key in ("$ref", *HOLDS_LIST)):
        words = {key: schema.pop(key) for key in _ONLY_WORDS if key in schema}
        return words | {"anyOf": [schema, {"type": "null"}]}
    if isinstance(schema.get("type"), str):
        schema["type"] = [schema["type"], "null"]
    if isinstance(schema.get("enum"), list) and None not in schema["enum"]:
        schema["enum"] = [*schema["enum"], None]
    return schema
