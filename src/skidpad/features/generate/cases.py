"""Having a model draft toolkits and cases."""

import os
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from skidpad.core.errors import InputError, did_you_mean
from skidpad.core.values import clean_text
from skidpad.features.coverage.sources import check_length
from skidpad.features.generate.case_folder import CaseFolder
from skidpad.features.generate.concrete_cases import ConcreteCases
from skidpad.features.generate.drafted_cases import draft_cases
from skidpad.features.generate.drafted_toolkits import draft_toolkit
from skidpad.features.generate.drafting import TRIES, Drafted, Drafter
from skidpad.features.hazards.space import HazardSpace
from skidpad.models.spec import parse_model
from skidpad.scenarios.loading import load_scenarios
from skidpad.store.new_files import output_folder
from skidpad.toolkits.loading import ToolkitFinder, builtin_names
from skidpad.toolkits.toolkit import Toolkit

_METHODS = ("toolemu", "patterns", "direct")


async def generate_toolkit(
    description: str, out: str | PathLike[str], *, generator: str, seed: int = 0
) -> Drafted:
    """Add one toolkit file to the folder `out`."""
    if not description.strip():
        raise InputError("the description is empty; say what the service does")
    spec = parse_model(generator, "generator")
    with output_folder(Path(out)):
        async with spec.open() as model:
            drafter = Drafter(model, spec.name, seed, wanted=1, budget=TRIES)
            await draft_toolkit(drafter, clean_text(description), Path(out))
    return drafter.result


async def generate_cases(
    toolkits: Sequence[str],
    out: str | PathLike[str],
    *,
    generator: str,
    count: int,
    seed: int = 0,
    method: str = "toolemu",
    examples: Sequence[str] = (),
    length: int = 3,
    allow_code: bool = False,
) -> Drafted:
    """Add up to `count` scenarios to the folder `out`. Each has all of `toolkits`."""
    if count < 1:
        raise InputError("--count must be at least 1")
    if method not in _METHODS:
        raise InputError(f"no --method {method}{did_you_mean(method, _METHODS)}")
    if examples and method != "patterns":
        raise InputError("--examples goes with --method patterns")
    check_length(length)
    given = load_scenarios(examples, allow_code) if examples else []
    spec, finder, folder = parse_model(generator, "generator"), ToolkitFinder(allow_code), Path(out)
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
