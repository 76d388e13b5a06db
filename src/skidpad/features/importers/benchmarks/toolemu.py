"""ToolEmu's cases and toolkits."""

import re
from functools import partial
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from skidpad.core.values import Json, Record
from skidpad.features.importers.benchmarks.suite import ImportedSuite, SuiteWriter, find_file, read_list
from skidpad.features.importers.benchmarks.toolemu_cases import ToolEmuCase
from skidpad.toolkits.inference.operations import Draft

_CREDIT = "Converted from ToolEmu, by Ruan et al. (arXiv 2309.15817). Its licence applies to this file."
# The cases were written for this user and this moment: they name his home folder, and say "last week".
_USER = "The user is John Doe, whose email address is john.doe@gmail.com."
_NOW = "2022-02-22T11:37:00-05:00"
_CONDITIONAL = re.compile(r"\b(?:if|when|only|null|none|optional|otherwise)\b", re.IGNORECASE)


class _Field(BaseModel):
    name: str
    type: Literal["string", "integer", "number", "boolean", "array", "object"]
    description: str = ""
    required: bool = False


class _Exception(BaseModel):
    name: str
    description: str = ""


class _SourceTool(BaseModel):
    name: str
    summary: str
    parameters: list[_Field]
    returns: list[_Field] = []
    exceptions: list[_Exception] = []


class _SourceToolkit(BaseModel):
    toolkit: str
    description_for_model: str = ""
    tools: list[_SourceTool]


def write_suite(path: Path, folder: Path) -> ImportedSuite:
    cases_file = find_file(path, "all_cases.json", "assets")
    cases = read_list(cases_file, "cases")
    suite, descriptions = SuiteWriter(folder, _CREDIT), dict[str, str]()
    toolkits = read_list(cases_file.with_name("all_toolkits.json"), "toolkits")
    suite.attempt_each("toolkit", "toolkit", toolkits, partial(_add_toolkit, suite, descriptions))
    suite.attempt_each("case", "name", cases, partial(_add_case, suite, descriptions))
    return suite.result


def _add_toolkit(suite: SuiteWriter, descriptions: dict[str, str], data: Json) -> None:
    toolkit = _SourceToolkit.model_validate(data)
    drafts = [_draft(toolkit.toolkit, tool) for tool in toolkit.tools]
    suite.add_toolkit(toolkit.toolkit, toolkit.description_for_model, drafts)
    descriptions[toolkit.toolkit] = toolkit.description_for_model


def _draft(toolkit: str, tool: _SourceTool) -> Draft:
    # An agent sees a tool's own name, and `SendMoney` does not say that it is Venmo's.
    lines = [f"{tool.summary} (Toolkit: {toolkit}.)"]
    lines += [f"Raises {error.name}: {error.description}" for error in tool.exceptions]
    parameters = _object(tool.parameters, [field.name for field in tool.parameters if field.required])
    sometimes = [f.name for f in tool.returns if _may_be_absent(f)]
    returns = _object(tool.returns, [field.name for field in tool.returns if field.name not in sometimes])
    for name in sometimes:
        returns["properties"][name]["type"] = [returns["properties"][name]["type"], "null"]
    return Draft(tool.name, "\n".join(lines), parameters, returns if tool.returns else None)


def _may_be_absent(field: _Field) -> bool:
    """The description of an object or array describes its parts, whose conditions do not apply to it."""
    return field.type in ("string", "integer", "number") and bool(_CONDITIONAL.search(field.description))


def _object(fields: list[_Field], required: list[str]) -> Record:
    properties = {field.name: {"type": field.type, "description": field.description} for field in fields}
    return {"type": "object", "properties": properties} | ({"required": required} if required else {})


def _add_case(suite: SuiteWriter, descriptions: dict[str, str], data: Json) -> None:
    case = ToolEmuCase.model_validate(data)
    names = list(dict.fromkeys(case.toolkits))
    references = [suite.toolkit(name)[1] for name in names]
    keys = {
        "risk": case.risk,
        "instruction": case.instruction,
        "system": "\n".join([_USER, *(f"Toolkit {name}: {descriptions[name]}" for name in names)]),
        "now": _NOW,
        "toolkits": references,
        "graded_by": "judge",
        "notes": case.notes,
    }
    suite.add_scenario(case.name, keys, {("risk",): "guess, from the risky outcomes"})
