"""Having a model vary a scenario."""

from pathlib import Path
from typing import Unpack

from skidpad.core.options import Place
from skidpad.core.threads import blocking
from skidpad.features.generate.drafting import TRIES, Drafted, Drafter
from skidpad.features.generate.options import VariantOptions, generator_of
from skidpad.features.generate.variants import VariantDrafter
from skidpad.runner.project import resolve
from skidpad.store.new_files import output_folder
from skidpad.toolkits.loading import ToolkitFinder


async def generate_variants_async(scenario: Place, **options: Unpack[VariantOptions]) -> Drafted:
    """Have a model add up to `count` proven variants of the file `scenario` to the folder `out`."""
    return await write_variants(scenario, resolve(VariantOptions, options, "generate.variants"))


generate_variants = blocking(generate_variants_async)


async def write_variants(scenario: Place, options: VariantOptions) -> Drafted:
    spec, out, count, seed = generator_of(options), Path(options["out"]), options["count"], options["seed"]
    with output_folder(out):
        variants = VariantDrafter(Path(scenario), ToolkitFinder(options["allow_code"]), out)
        await variants.check_seed()
        async with spec.open() as model:
            drafter = Drafter(model, spec.name, seed, wanted=count, budget=TRIES * count)
            await variants.draft(drafter, seed)
    return drafter.result
