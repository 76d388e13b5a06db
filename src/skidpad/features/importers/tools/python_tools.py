"""Python functions and frameworks' tool objects. Their module is run; they are only looked at."""

import inspect
import re
import sys
from contextlib import redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any

from skidpad.core.documents import errors_at
from skidpad.core.errors import InputError, did_you_mean
from skidpad.core.user_code import describe, import_file, import_module
from skidpad.core.values import clean
from skidpad.features.importers.tools.sources import Listing
from skidpad.features.importers.tools.tool_lists import function_draft
from skidpad.toolkits.inference.operations import Draft
from skidpad.toolkits.signatures import Signature

_TARGET = re.compile(
    r"(?P<file>.+\.py)(?::(?P<name>[\w.]*))?|(?P<module>[\w.]+):(?P<member>[\w.]+)", re.IGNORECASE
)
_CONTEXT = re.compile(r"\b(RunContext|RunContextWrapper|ToolContext|ToolRuntime|ToolState)\b")


def is_python(target: str) -> bool:
    return bool(_TARGET.fullmatch(target))


def python_listing(target: str) -> Listing:
    """`FILE.py`, `FILE.py:NAME` or `MODULE:NAME`."""
    parts = _TARGET.fullmatch(target)
    assert parts
    with redirect_stdout(sys.stderr):
        module = import_file(Path(parts["file"])) if parts["file"] else import_module(parts["module"])
    name = parts["name"] or parts["member"]
    try:
        found = _members(_named(module, name)) if name else _public(module)
        drafts = [_draft(tool) for tool in {id(tool): tool for tool in found}.values()]
    except Exception as error:  # noqa: BLE001 - a tool object's properties may raise anything
        raise InputError(f"{target}: {describe(error)}") from None
    return Listing(drafts, Path(parts["file"]).stem if parts["file"] else parts["module"].rpartition(".")[2])


def _named(module: ModuleType, name: str) -> Any:
    value: Any = module
    for part in name.split("."):
        if not hasattr(value, part):
            raise InputError(
                f"there is no {part}{did_you_mean(part, (n for n in dir(value) if n[0] != '_'))}"
            )
        value = getattr(value, part)
    return value


def _public(module: ModuleType) -> list[Any]:
    """Its tool objects if it has any, since its other functions then only serve them; else its functions."""
    values = [value for name, value in vars(module).items() if not name.startswith("_")]
    objects = [value for value in values if _schema_of(value) is not None]
    if any(isinstance(value, list | tuple) and value and all(map(_is_tool, value)) for value in values):
        lists = (value for value in values if isinstance(value, list | tuple) and all(map(_is_tool, value)))
        return [*(tool for tools in lists for tool in tools), *objects]
    functions = [
        value for value in values if inspect.isfunction(inspect.unwrap(value) if callable(value) else 0)
    ]
    return objects or [f for f in functions if f.__module__ == module.__name__ and f.__name__ != "main"]


def _is_tool(value: Any) -> bool:
    if isinstance(value, dict):
        return "function" in value or (
            "name" in value and bool({"parameters", "input_schema"} & value.keys())
        )
    return inspect.isroutine(value) or _schema_of(value) is not None


def _members(value: Any) -> list[Any]:
    """The tools of a list, a map of names, an agent or a toolset."""
    if _is_tool(value):
        return [value]
    if isinstance(value, dict | list | tuple):
        return [
            tool for item in (value.values() if isinstance(value, dict) else value) for tool in _members(item)
        ]
    for holder in ("tools", "toolsets", "tools_by_name"):
        if isinstance(held := getattr(value, holder, None), dict | list | tuple):
            return _members(held)
    if callable(value) and hasattr(value, "__wrapped__"):
        return [value]
    raise InputError(f"a {type(value).__name__} is not a function, a tool with a schema, or a list of them")


def _schema_of(tool: Any) -> Any:
    if isinstance(tool, type | ModuleType):
        return None
    # In turn: OpenAI Agents, Pydantic AI, LangChain. Each leaves out what the framework fills in.
    for owner, attribute in (
        (tool, "params_json_schema"),
        (getattr(tool, "function_schema", None), "json_schema"),
        (tool, "tool_call_schema"),
    ):
        if (schema := getattr(owner, attribute, None)) is not None:
            return schema
    return None


def _draft(tool: Any) -> Draft:
    if isinstance(tool, dict):
        return function_draft(clean(tool), errors_at())
    if (schema := _schema_of(tool)) is not None:
        schema = schema if isinstance(schema, dict) else schema.model_json_schema()
        parameters = {key: value for key, value in schema.items() if key not in ("title", "description")}
        return Draft(clean(tool.name), clean(tool.description or ""), clean(parameters))
    first = next(iter(inspect.signature(tool).parameters.values()), None)
    signature = Signature(tool, skip=int(bool(first and _CONTEXT.search(str(first.annotation)))))
    return Draft(tool.__name__, clean(signature.description), signature.parameters)
