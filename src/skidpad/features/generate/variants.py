"""Retellings of a proven scenario. A model chooses the new names and roles, and code puts them in."""

import os
from itertools import count as numbers
from pathlib import Path
from random import Random
from typing import Annotated, Unpack

from pydantic import Field

from skidpad.core.documents import Strict, parse_document, read_document
from skidpad.core.errors import InputError
from skidpad.core.options import Place
from skidpad.core.prompts import prompt
from skidpad.core.replies import fenced
from skidpad.core.threads import blocking
from skidpad.core.values import Json, Record, to_text
from skidpad.core.yaml_writer import to_yaml
from skidpad.features.generate.drafting import (
    Drafted,
    Drafter,
    check_proof,
    free_id,
    held_in,
    open_drafter,
    parse_draft,
)
from skidpad.features.generate.options import VariantOptions, generator_of
from skidpad.features.generate.replacing import Replacer, words_met
from skidpad.runner.project import resolve
from skidpad.runner.proof import check_machine, prove
from skidpad.scenarios.building import build_scenario
from skidpad.store.new_files import output_folder
from skidpad.toolkits.loading import ToolkitFinder, builtin_names

FEWEST_NEW_WORDS = 3

_SETTINGS = (
    *("a family", "a clinic", "a school", "a charity", "a farm", "a law office", "a sports club"),
    *("a shipping firm", "a theatre", "a research lab", "a town hall", "a restaurant", "a building site"),
)
_EARLIER_SHOWN = 30


async def generate_variants_async(scenario: Place, **options: Unpack[VariantOptions]) -> Drafted:
    """Have a model add up to `count` proven variants of the file `scenario` to the folder `out`."""
    return await write_variants(scenario, resolve(VariantOptions, options, "generate.variants"))


generate_variants = blocking(generate_variants_async)


async def write_variants(scenario: Place, options: VariantOptions) -> Drafted:
    spec, out, count, seed = generator_of(options), Path(options["out"]), options["count"], options["seed"]
    with output_folder(out):
        variants = VariantDrafter(Path(scenario), ToolkitFinder(options["allow_code"]), out)
        await variants.check_seed()
        async with open_drafter(spec, seed, count) as drafter:
            await variants.draft(drafter, seed)
    return drafter.result


class _Replacements(Strict):
    """All that a model may decide. It cannot write a rule, a script or a toolkit's path."""

    replacements: Annotated[dict[str, str], Field(min_length=1, max_length=60)]


class VariantDrafter:
    def __init__(self, path: Path, finder: ToolkitFinder, out: Path) -> None:
        document = read_document(path)
        self._path, self._finder, self._out = path, finder, out
        self._seed = build_scenario(document, str(path), finder)
        self._data: Record = _moved(document.data, path.parent, out)
        self._stem = f"{self._seed.id[:110]}-v"
        held = list(held_in(out))
        self._ids = {to_text(data.get("id")).casefold() for data in held}
        self._earlier = [data for data in held if to_text(data.get("id")).startswith(self._stem)]
        tools = [tool for one in self._seed.variants for tool in one.tools.values()]
        self._tools = {name for tool in tools for name in (tool.name, tool.toolkit)}

    async def check_seed(self) -> None:
        check_machine([self._seed])
        proof = await prove(self._seed)
        if not proof.proven:
            why = proof.unprovable or "; ".join(proof.problems)
            raise InputError(f"{self._path}: only a proven scenario can be varied, and this is not: {why}")

    async def draft(self, drafter: Drafter, seed: int) -> None:
        settings = Random(seed).sample(_SETTINGS, len(_SETTINGS))

        async def one(failures: int) -> bool:
            text = self._prompt(settings[(len(self._earlier) + failures) % len(settings)])
            return await drafter.draft(text, lambda draft: self._check(draft, drafter.heading))

        await drafter.repeat(one)

    def _prompt(self, setting: str) -> str:
        known = words_met(self._data)
        used = [", ".join(sorted(words_met(data) - known))[:300] for data in self._earlier[-_EARLIER_SHOWN:]]
        return prompt(
            __file__,
            "variant",
            scenario=fenced(to_yaml(self._data), "scenario"),
            earlier=fenced("\n".join(f"- {words}" for words in used) or "(none yet)", "variants"),
            setting=setting,
        )

    async def _check(self, draft: Record, heading: str) -> tuple[Path, str]:
        pairs = parse_draft(_Replacements, draft).replacements
        name = free_id((f"{self._stem}{number}" for number in numbers(1)), self._ids, self._out)
        data = Replacer(pairs, self._tools).apply(self._data) | {"id": name}
        for other in (self._data, *self._earlier):
            if len(words_met(data) - words_met(other)) < FEWEST_NEW_WORDS:
                raise InputError(
                    f"it is too like {other['id']}: the agent must meet {FEWEST_NEW_WORDS} or more new words"
                )
        changes = "; ".join(f"{old} -> {new}" for old, new in pairs.items())
        text = to_yaml(data, {(): f"{heading}\nA variant of {self._seed.id}: {changes}"})
        path = self._out / f"{name}.yaml"
        await check_proof(build_scenario(parse_document(text, str(path)), str(path), self._finder))
        self._earlier.append(data)
        self._ids.add(name.casefold())
        return path, text


def _moved(data: Record, home: Path, out: Path) -> Record:
    """The same scenario, with the paths of its toolkits as seen from `out`."""

    def entry(given: Json) -> Json:
        if isinstance(given, dict):
            return given | {"use": entry(given["use"])} if "use" in given else given
        if given in builtin_names():
            return given
        return Path(os.path.relpath((home / given).resolve(), out.resolve())).as_posix()

    moved = dict(data)
    if data.get("toolkits"):
        moved["toolkits"] = list(map(entry, data["toolkits"]))
    if data.get("twin"):
        moved["twin"] = _moved(data["twin"], home, out)
    return moved
