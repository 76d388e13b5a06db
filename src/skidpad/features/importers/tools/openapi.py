"""An OpenAPI 3.0 or 3.1 document as tools, one for each operation."""

import re
from collections import Counter
from unicodedata import normalize

from skidpad.core.documents import Document
from skidpad.core.values import Json, Record
from skidpad.features.importers.tools.openapi_schemas import SchemaConverter, TooLarge, as_map, names
from skidpad.features.importers.tools.sources import Listing
from skidpad.toolkits.inference.operations import Draft

_METHODS = ("get", "head", "options", "post", "put", "patch", "delete")
_CREDENTIAL = re.compile(r"auth|key|token|secret|cookie|^accept|^content-type$", re.IGNORECASE)
_LONGEST_PATH = 2000
_MOST_REPLY_PARTS = 100
"""In a large service every reply refers to most of the document."""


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
