"""Having a model vary a scenario."""

from os import PathLike
from pathlib import Path

from skidpad.core.errors import InputError
from skidpad.features.generate.drafting import TRIES, Drafted, Drafter
from skidpad.features.generate.variants import VariantDrafter
from skidpad.models.spec import parse_model
from skidpad.store.new_files import output_folder
from skidpad.toolkits.loading import ToolkitFinder


async def generate_variants(
    scenario: str | PathLike[str],
    out: str | PathLike[str],
    *,
    generator: str,
    count: int,
    seed: int = 0,
    allow_code: bool = False,
) -> Drafted:
    """Add up to `count` proven variants of the file `scenario` to the folder `out`."""
    if count < 1:
        raise InputError("--count must be at least 1")
    spec = parse_model(generator, "generator")
    with output_folder(Path(out)):
        variants = VariantDrafter(Path(scenario), ToolkitFinder(allow_code), Path(out))
        await variants.check_seed()
        async with spec.open() as model:
            drafter = Drafter(model, spec.name, seed, wanted=count, budget=TRIES * count)
            await variants.draft(drafter, seed)
    return drafter.result
