"""An OpenAPI 3.0 or 3.1 document as tools, one for each operation."""

import re
from collections import Counter
from unicodedata import normalize

from skidpad.core.documents import Document
from skidpad.core.names import vocabulary
from skidpad.core.schemas import HOLDS_LIST, HOLDS_MAP, HOLDS_SCHEMAS, follow_ref, map_subschemas
from skidpad.core.values import Json, Record
from skidpad.features.importers.tools.sources import Listing
from skidpad.toolkits.inference.operations import Draft

_DROPPED = vocabulary(
    "nullable discriminator xml externalDocs example examples $schema $id $defs "
    "$recursiveAnchor $recursiveRef"
)
_ONLY_WORDS = ("description", "title", "summary", "deprecated")
_MOST_MERGES = 1000
_METHODS = ("get", "head", "options", "post", "put", "patch", "delete")
_CREDENTIAL = re.compile(r"auth|key|token|secret|cookie|^accept|^content-type$", re.IGNORECASE)
_LONGEST_PATH = 2000
_MOST_REPLY_PARTS = 100
"""In a large service every reply refers to most of the document."""


class TooLarge(Exception):
    pass


class SchemaConverter:
    """Makes one schema stand alone: what its `$ref`s lead to is gathered in `$defs`. Nothing is fetched."""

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


def openapi_listing(document: Document) -> Listing:
    data = as_map(document.data)
    if "swagger" in data:
        raise document.error(
            ("swagger",), "this is Swagger 2; convert it to OpenAPI 3 first, as swagger2openapi does"
        )
    if "openapi" not in data:
        raise document.error((), "this is not an OpenAPI document: it has no openapi key")
    if not re.match(r"3\.[01](\.|$)", str(data["openapi"])):
        raise document.error(("openapi",), f"OpenAPI {data['openapi']} is not supported; 3.0 and 3.1 are")
    drafts: dict[str, Draft] = {}
    clashes: Counter[str] = Counter()
    for path, item in as_map(data.get("paths")).items():
        if path.startswith("x-"):
            continue
        if len(path) > _LONGEST_PATH:
            raise document.error(("paths", path), f"this path is longer than {_LONGEST_PATH:,} characters")
        refs = SchemaConverter(data, is_request=True)
        item = refs.resolve(item)
        if refs.unread:  # its operations would be missing without a word
            problem = f"{path} is in {refs.unread[0]}, which is not read; bundle the document into one file"
            raise document.error(("paths", path), problem)
        for method in (method for method in item if method in _METHODS):
            if not isinstance(item[method], dict) or "$ref" in item[method]:
                raise document.error(
                    ("paths", path, method), f"{method} {path} must be an operation, written in place"
                )
            draft = _draft(data, path, method, item)
            base = draft.name
            while draft.name in drafts:
                clashes[base] += 1
                draft.name = f"{base}_{clashes[base] + 1}"
            drafts[draft.name] = draft
    return Listing(list(drafts.values()), str(as_map(data.get("info")).get("title") or ""))


def _draft(data: Record, path: str, method: str, item: Record) -> Draft:
    operation = item[method]
    converter = SchemaConverter(data, is_request=True)
    fields, required = _parameters(converter, path, item, operation)
    body = converter.resolve(operation.get("requestBody"))
    others = _add_body(converter, body, fields, required) if "requestBody" in operation else {}
    parameters = converter.finish({"type": "object", "properties": fields, "required": required} | others)
    texts = (str(operation.get(key) or "").strip() for key in ("summary", "description"))
    draft = Draft(
        _name(operation, method, path),
        "\n".join(dict.fromkeys(filter(None, texts))),
        parameters,
        _returns(data, operation),
        read_only=method in ("get", "head", "options"),
        method=method,
        path=path,
    )
    for ref in dict.fromkeys(converter.unread):
        draft.doubts.append(f"{ref} is not in the document and was not fetched, so its part is missing")
    if converter.is_too_nested:
        draft.doubts.append("its body is too tangled to merge whole, so arguments may be missing")
    return draft


def _name(operation: Record, method: str, path: str) -> str:
    """Within what model providers accept."""
    given, made = str(operation.get("operationId") or ""), f"{method}_{path.replace('{', 'by_')}"
    given, made = (
        re.sub(r"[^A-Za-z0-9-]+", "_", normalize("NFKC", text)).strip("_") for text in (given, made)
    )
    return (given or made)[:190]


def _parameters(
    converter: SchemaConverter, path: str, item: Record, operation: Record
) -> tuple[Record, list[str]]:
    in_path = re.findall(r"{(.*?)}", path)
    fields: Record = {name: {"type": "string"} for name in in_path}
    found = {}
    for owner in (item, operation):
        for parameter in map(
            converter.resolve, given if isinstance(given := owner.get("parameters"), list) else ()
        ):
            if "name" in parameter:
                found[str(parameter["name"]), str(parameter.get("in"))] = parameter
    required = list(in_path)
    for (name, place), parameter in found.items():
        is_needed = parameter.get("required") is True
        # The program around the agent sends these, not the agent.
        if place == "cookie" or (place == "header" and (not is_needed or _CREDENTIAL.search(name))):
            continue
        if place != "path" and name in fields:
            name = f"{name}_{place}"
        described = {"description": parameter["description"]} if parameter.get("description") else {}
        fields[name] = as_map(parameter.get("schema") or _content(parameter)) | described
        if is_needed:
            required.append(name)
    return fields, required


def _add_body(converter: SchemaConverter, body: Record, fields: Record, required: list[str]) -> Record:
    """Gives what the tool's schema must say of arguments that are not among `fields`."""
    schema = converter.flatten(_content(body))
    if as_map(schema.get("properties")) and not {"oneOf", "anyOf"} & schema.keys():
        for name, field in schema["properties"].items():
            fields.setdefault(name, field)  # a path's argument serves the body too
        required += names(schema.get("required"))
        return (
            {"additionalProperties": True} if schema.get("additionalProperties", False) is not False else {}
        )
    name = "request_body" if "body" in fields else "body"
    fields[name] = _content(body)
    if body.get("required") is True or schema.get("type") == "array":
        required.append(name)
    return {}


def _content(owner: Record) -> Json:
    content = as_map(owner.get("content"))
    best = min(content, key=lambda kind: ("json" not in kind, "form" not in kind), default="")
    return as_map(content.get(best)).get("schema", {})


def _returns(data: Record, operation: Record) -> Record | None:
    converter = SchemaConverter(data, is_request=False, most_parts=_MOST_REPLY_PARTS)
    replies = as_map(operation.get("responses"))
    status = min((status for status in replies if status.startswith("2")), default="")
    schema = converter.resolve(_content(converter.resolve(replies.get(status))))
    try:
        return converter.finish(schema)
    except TooLarge:
        return {"type": "array"} if schema.get("type") == "array" else None
