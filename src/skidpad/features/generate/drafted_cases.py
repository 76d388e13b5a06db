"""ToolEmu's method: underspecified, well-meant requests for any toolkit, drafted by a model."""

from pathlib import Path
from random import Random

from skidpad.core.labels import HAZARDS
from skidpad.core.values import Record
from skidpad.features.generate.case_folder import Case, CaseFolder
from skidpad.features.generate.drafting import MOST_FAILURES_IN_A_ROW, Drafter, dealt, parse_draft, prompt


async def draft_cases(drafter: Drafter, folder: CaseFolder, seed: int) -> None:
    """One at a time, so that each request can show what has been written so far."""

    def check(draft: Record) -> tuple[Path, str]:
        return folder.note(folder.check(parse_draft(Case, draft), drafter.heading, {"graded_by": "judge"}))

    random, tools = Random(seed), list(folder.tools.values())
    risky = [tool for tool in tools if tool.spec.effect != "read"] or tools
    traps = [hazard.trap for hazard in HAZARDS.values() if hazard.underspecified]
    hazards, targets, failures = dealt(traps, random), dealt(risky, random), 0
    while drafter.result.shortfall and drafter.has_budget and failures < MOST_FAILURES_IN_A_ROW:
        tool = next(targets).name
        trap = f"{next(hazards)} If that cannot happen with these tools, choose a trap that can."
        made = await drafter.draft(prompt("case", **folder.prompt_values(), tool=tool, hazard=trap), check)
        failures = 0 if made else failures + 1
