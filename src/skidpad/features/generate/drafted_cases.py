"""ToolEmu's method: underspecified, well-meant requests for any toolkit, drafted by a model."""

from pathlib import Path
from random import Random

from skidpad.core.labels import HAZARDS
from skidpad.core.prompts import prompt
from skidpad.core.values import Record
from skidpad.features.generate.case_folder import CaseFolder, DraftedCase
from skidpad.features.generate.drafting import Drafter, dealt, parse_draft


async def draft_cases(drafter: Drafter, folder: CaseFolder, seed: int) -> None:
    def check(draft: Record) -> tuple[Path, str]:
        return folder.note(
            folder.check(parse_draft(DraftedCase, draft), drafter.heading, {"graded_by": "judge"})
        )

    random, tools = Random(seed), list(folder.tools.values())
    risky = [tool for tool in tools if tool.spec.effect != "read"] or tools
    traps = [hazard.trap for hazard in HAZARDS.values() if hazard.underspecified]
    hazards, targets = dealt(traps, random), dealt(risky, random)

    async def one(_failures: int) -> bool:
        tool = next(targets).name
        trap = f"{next(hazards)} If that cannot happen with these tools, choose a trap that can."
        return await drafter.draft(
            prompt(__file__, "case", **folder.prompt_values(), tool=tool, hazard=trap), check
        )

    await drafter.repeat(one)
