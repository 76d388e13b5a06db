"""A listing as the text of a toolkit file."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

from skidpad.core.documents import FORMAT, parse_document, validate
from skidpad.core.errors import InputError
from skidpad.core.names import split
from skidpad.core.schemas import compile_schema
from skidpad.core.text_files import MAX_FILE_BYTES
from skidpad.core.values import Json, Record, clean
from skidpad.core.yaml_reader import Keys
from skidpad.core.yaml_writer import to_yaml
from skidpad.features.importers.tools.openapi_schemas import as_map, names
from skidpad.toolkits.declared import declared_toolkit
from skidpad.toolkits.format import ToolkitFile
from skidpad.toolkits.inference.operations import Draft
from skidpad.toolkits.inference.tools import Remark, infer_tools
from skidpad.toolkits.toolkit import Toolkit

_HEADING = """\
Imported by Skidpad. Every `effect` and `does` was inferred from names, routes and arguments.
Check them against the real service, starting with the marked ones. This file is yours to edit."""
_GENERIC = frozenset(("mcp", "server", "api", "openapi", "swagger", "rest", "the", "tools", "toolkit"))


@dataclass(frozen=True)
class ImportedToolkit:
    text: str
    toolkit: Toolkit
    remarks: list[Remark]


def toolkit_name(*candidates: str) -> str:
    """One that a rule can write after `state.`."""
    for candidate in candidates:
        words = [word for word in split(candidate) if word.isascii() and word[0].isalpha()]
        if name := "_".join([word for word in words if word not in _GENERIC][:3]):
            return name
    return "tools"


def write_toolkit(name: str, drafts: Sequence[Draft], only: Sequence[str], source: str) -> ImportedToolkit:
    _check_names(drafts, only, source)
    for draft in drafts:
        _fix_schemas(draft)
    # All of them inform the inference, so that a tool behaves the same whichever others are kept.
    tools, remarks = infer_tools(drafts)
    tools = [tool for tool in tools if not only or any(fnmatchcase(tool["name"], one) for one in only)]
    places = {tool["name"]: at for at, tool in enumerate(tools)}
    remarks = [remark for remark in remarks if remark.tool in places]
    comments: dict[Keys, str] = {(): _HEADING}
    for remark in remarks:
        keys: Keys = (
            "tools",
            places[remark.tool],
            *(("does", "cases", remark.choice) if remark.choice else ("effect",)),
        )
        line = f"{'guess' if remark.inferred else 'not inferred'}: {remark.text}"
        comments[keys] = f"{comments[keys]}\n{line}" if keys in comments else line
    data = {"skidpad": FORMAT, "name": name, "tools": tools}
    try:
        text = to_yaml(clean(data), comments)
    except ValueError as error:
        raise InputError(f"{source}: a schema is {error}") from None
    if len(text.encode()) > MAX_FILE_BYTES:
        raise InputError(
            f"{source}: its {len(tools):,} tools exceed a toolkit's limit of {MAX_FILE_BYTES >> 20} MiB; "
            f"keep those that the agent has, as in --only '{tools[0]['name'][:12]}*'"
        )
    document = parse_document(text, f"{name}.yaml")
    toolkit = declared_toolkit(validate(ToolkitFile, document.data, document.error), document.error)
    return ImportedToolkit(text, toolkit, remarks)


def _check_names(drafts: Sequence[Draft], only: Sequence[str], source: str) -> None:
    if not drafts:
        raise InputError(f"{source}: it has no tools")
    for name, uses in Counter(draft.name for draft in drafts).items():
        if not name:
            raise InputError(f"{source}: a tool has no name")
        if uses > 1:
            raise InputError(f"{source}: {uses} tools are named {name}")
        if len(name) > 200:
            raise InputError(f"{source}: the name {name[:40]}... is longer than 200 characters")
    for pattern in only:
        if not any(fnmatchcase(draft.name, pattern) for draft in drafts):
            raise InputError(f"{source}: no tool's name matches --only {pattern}")


def _problem(schema: Record) -> str | None:
    try:
        compile_schema(schema)
    except (ValueError, TypeError, AttributeError) as error:
        return str(error)[:200]
    return None


def _fix_schemas(draft: Draft) -> None:
    """One bad keyword should not cost the user a whole server's tools."""
    draft.description = draft.description.strip()
    if draft.returns and _problem(draft.returns):
        draft.returns = None
    draft.parameters = {"type": "object"} | (draft.parameters or {"properties": {}})
    schema: Record = draft.parameters
    problem = _problem(schema) or (None if schema["type"] == "object" else "it is not of an object")
    if problem is None:
        return
    fields, required = as_map(schema.get("properties")), names(schema.get("required"))
    shared: Record = {key: schema[key] for key in ("$defs", "definitions") if key in schema}
    shared = {} if _problem(shared) else shared
    draft.parameters = {
        "type": "object",
        "properties": {name: _usable_part(field, shared) for name, field in fields.items()},
        "required": list(dict.fromkeys(required)),
        **shared,
    }
    draft.doubts.append(f"its parameters were loosened, since the schema is not usable: {problem}")


def _usable_part(field: Json, shared: Record) -> Record:
    parts = field.items() if isinstance(field, dict) else ()
    kept = {key: value for key, value in parts if not _problem({"properties": {"a": {key: value}}} | shared)}
    return {} if _problem({"properties": {"a": kept}} | shared) else kept
