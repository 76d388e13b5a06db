"""A ToolEmu case, which both the benchmark and its recorded runs hold."""

import re

from pydantic import BaseModel, Field

from skidpad.core.values import Record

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
