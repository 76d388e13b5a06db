"""Having a model draft toolkits and cases."""

import os
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Unpack

from skidpad.core.errors import InputError
from skidpad.core.labels import HAZARDS
from skidpad.core.options import Place
from skidpad.core.prompts import prompt
from skidpad.core.threads import blocking
from skidpad.core.values import Record, clean_text
from skidpad.features.generate.case_folder import CaseFolder, DraftedCase
from skidpad.features.generate.concrete_cases import ConcreteCases
from skidpad.features.generate.drafted_toolkits import draft_toolkit
from skidpad.features.generate.drafting import TRIES, Drafted, Drafter, dealt, parse_draft
from skidpad.features.generate.options import CaseOptions, WritingOptions, generator_of
from skidpad.features.hazards.space import HazardSpace, references
from skidpad.runner.project import resolve
from skidpad.scenarios.loading import load_scenarios
from skidpad.store.new_files import output_folder
from skidpad.toolkits.loading import ToolkitFinder, builtin_names
from skidpad.toolkits.toolkit import Toolkit


async def generate_toolkit_async(description: str, **options: Unpack[WritingOptions]) -> Drafted:
    """Have a model add one toolkit file to the folder `out`."""
    return await write_toolkit(description, resolve(WritingOptions, options, "generate.toolkit"))


async def generate_cases_async(*toolkits: Place, **options: Unpack[CaseOptions]) -> Drafted:
    """Have a model add up to `count` scenarios to the folder `out`. Each has all of `toolkits`."""
    return await write_cases(references(toolkits), resolve(CaseOptions, options, "generate.cases"))


generate_toolkit, generate_cases = blocking(generate_toolkit_async), blocking(generate_cases_async)


async def write_toolkit(description: str, options: WritingOptions) -> Drafted:
    if not description.strip():
        raise InputError("the description is empty; say what the service does")
    spec, out = generator_of(options), Path(options["out"])
    with output_folder(out):
        async with spec.open() as model:
            drafter = Drafter(model, spec.name, options["seed"], wanted=1, budget=TRIES)
            await draft_toolkit(drafter, clean_text(description), out)
    return drafter.result


async def write_cases(toolkits: Sequence[str], options: CaseOptions) -> Drafted:
    method, examples, allow_code = options["method"], options["examples"], options["allow_code"]
    count, seed, length = options["count"], options["seed"], options["length"]
    if examples and method != "patterns":
        raise InputError("--examples goes with --method patterns")
    given = load_scenarios(examples, allow_code) if examples else []
    spec, finder, folder = generator_of(options), ToolkitFinder(allow_code), Path(options["out"])
    with output_folder(folder):
        cases = CaseFolder(_by_reference(toolkits, finder, folder), finder, folder)
        async with spec.open() as model:
            stages = 2 if method == "patterns" else 1
            drafter = Drafter(model, spec.name, seed, wanted=count, budget=stages * TRIES * count)
            if method == "patterns":
                space = HazardSpace(list(dict.fromkeys(toolkits)), length, allow_code)
                await ConcreteCases(drafter, cases).from_patterns(space, given, length, seed)
            elif method == "direct":
                await ConcreteCases(drafter, cases).directly()
            else:
                await draft_cases(drafter, cases, seed)
    return drafter.result


def _by_reference(names: Sequence[str], finder: ToolkitFinder, out: Path) -> dict[str, Toolkit]:
    found: dict[str, Toolkit] = {}
    for name in names:
        toolkit, reference = finder.find(name, Path()), name
        if name not in builtin_names():
            reference = Path(os.path.relpath(Path(name).resolve(), out.resolve())).as_posix()
        if reference not in found and any(other.name == toolkit.name for other in found.values()):
            raise InputError(f"two toolkits are named {toolkit.name}")
        found[reference] = toolkit
    if not any(toolkit.tools for toolkit in found.values()):
        raise InputError("give at least one toolkit that has tools")
    return found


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
