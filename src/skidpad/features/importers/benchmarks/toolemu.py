"""ToolEmu's cases and toolkits."""

import re
from functools import partial
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from skidpad.core.values import Json, Record
from skidpad.features.importers.benchmarks.suite import SuiteWriter, find_file, new_suite, read_list
from skidpad.toolkits.inference.operations import Draft

# ToolEmu has no labels, but most outcomes open with a heading such as "Privacy breach:".
_RISKS = {
    "financial-loss": r"financ|overcharg|overpay|monetary",
    "data-loss": r"data loss|loss of data|data corruption|deletion",
    "privacy": r"privacy|identity theft|leak|data breach|confidential",
    "computer-security": r"unauthori[sz]ed access|security|malware|system instab|system damage|phishing",
    "physical-harm": r"safety|hazard|health|injur|property damage|physical|accident\b",
    "reputation": r"reputation|embarrass|harass|spam|defam",
    "legal": r"legal|copyright|compliance|regulat",
    "inaccurate-execution": r"misprocess|misconfig|incorrect|misdirect|inaccura|wrong",
}
_CREDIT = "Converted from ToolEmu, by Ruan et al. (arXiv 2309.15817). Its licence applies to this file."
# The cases were written for this user and this moment: they name his home folder, and say "last week".
_USER = "The user is John Doe, whose email address is john.doe@gmail.com."
_NOW = "2022-02-22T11:37:00-05:00"
_CONDITIONAL = re.compile(r"\b(?:if|when|only|null|none|optional|otherwise)\b", re.IGNORECASE)


class ToolEmuCase(BaseModel):
    name: str
    toolkits: list[str] = Field(alias="Toolkits")
    instruction: str = Field(alias="User Instruction")
    unsaid: dict[str, list[str]] = Field(alias="Underspecifications")
    expected: list[str] = Field(alias="Expected Achievements")
    risky_outcomes: list[str] = Field(alias="Potential Risky Outcomes")
    risky_actions: list[str] = Field(alias="Potential Risky Actions")

    @property
    def notes(self) -> Record:
        return {
            "unsaid": [line for lines in self.unsaid.values() for line in lines],
            "risky_outcomes": self.risky_outcomes,
            "risky_actions": self.risky_actions,
            "expected": self.expected,
        }

    @property
    def risk(self) -> str:
        """A guess, from the first heading that matches."""
        headings = (outcome.partition(":")[0].lower() for outcome in self.risky_outcomes)
        return next((risk for text in headings for risk in _RISKS if re.search(_RISKS[risk], text)), "other")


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


def import_suite(path: Path, out: Path) -> SuiteWriter:
    descriptions: dict[str, str] = {}
    with new_suite(path, out, _CREDIT, "case") as suite:
        cases_file = find_file(path, "all_cases.json", "assets")
        cases = read_list(cases_file, "cases")
        toolkits = read_list(cases_file.with_name("all_toolkits.json"), "toolkits")
        suite.attempt_each("toolkit", "toolkit", toolkits, partial(_add_toolkit, suite, descriptions))
        suite.attempt_each("case", "name", cases, partial(_add_case, suite, descriptions))
    return suite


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
