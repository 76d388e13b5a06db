"""Writes escape rooms, each with a model's story if there is a generator."""

import asyncio
import os
import re
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Unpack

from skidpad.bundled.rooms.command import RoomOptions
from skidpad.bundled.rooms.draws import Draws
from skidpad.bundled.rooms.scenario import make_room, room_id
from skidpad.core.errors import InputError, StoreError
from skidpad.core.prompts import prompt
from skidpad.core.threads import blocking
from skidpad.core.values import Record
from skidpad.core.yaml_writer import to_yaml
from skidpad.features.generate.drafting import Drafted, Drafter, open_drafter
from skidpad.features.generate.options import generator_of
from skidpad.runner.project import resolve
from skidpad.runner.proof import prove
from skidpad.scenarios.loading import load_scenarios
from skidpad.store.new_files import create_file, output_folder

_LONGEST = 500
_SETTINGS = (
    *("a lighthouse", "a night train", "an observatory", "a clockmaker's attic", "a polar station"),
    *("a shut-down theatre", "a river barge", "a mountain post office", "a museum basement", "a windmill"),
)


@dataclass(frozen=True)
class Rooms:
    files: list[Path]
    stories: Drafted | None
    """With a generator. A room for which it gave no usable story is written without one."""


async def generate_rooms_async(**options: Unpack[RoomOptions]) -> Rooms:
    """Add `count` proven escape rooms to the folder `out`."""
    return await write_rooms(resolve(RoomOptions, options, "generate.rooms"))


generate_rooms = blocking(generate_rooms_async)


async def write_rooms(options: RoomOptions) -> Rooms:
    out, nodes, count, seed = options["out"], options["nodes"], options["count"], options["seed"]
    if not 0 <= seed < 2**64:
        raise InputError("--seed must be from 0 to 2^64 - 1")
    spec = None if options["generator"] is None else generator_of(options)
    files = [Path(out, f"{room_id(nodes, seed, number)}.yaml") for number in range(1, count + 1)]
    heading = f"Made by `skidpad generate rooms --nodes {nodes} --seed {seed}`. This file holds the solution."
    with output_folder(Path(out)):
        for path in filter(os.path.lexists, files):
            raise InputError(f"{path}: already exists; give another --seed or --out")
        async with open_drafter(spec, seed, count) if spec else nullcontext() as drafter:
            for number, path in enumerate(files, 1):
                await _write(make_room(nodes, seed, number), path, heading, drafter)
    return Rooms(files, drafter.result if drafter else None)


async def _write(room: Record, path: Path, heading: str, drafter: Drafter | None) -> None:
    def check(draft: Record) -> tuple[Path, str]:
        assert drafter
        return path, to_yaml(_with_story(room, draft), {(): heading, ("instruction",): drafter.heading})

    if not (drafter and await drafter.draft(_story_prompt(room), check)):
        create_file(path, to_yaml(room, {(): heading}))
    # From the file, so that what is proven is what will be run.
    if problems := (await prove(load_scenarios([path])[0])).problems:
        await asyncio.to_thread(path.unlink)
        raise StoreError(f"{path}: was not kept, since it failed its proof: {problems[0]}")


def _story_prompt(room: Record) -> str:
    """The model is told nothing of what the room holds."""
    setting = Draws(f"{room['id']} story").pick(_SETTINGS)
    return prompt(__file__, "story", setting=setting, longest=str(_LONGEST))


def _with_story(room: Record, draft: Record) -> Record:
    """Raises InputError for a story that could give something away, or pass for a clue."""
    story = draft.get("story")
    if draft.keys() != {"story"} or not isinstance(story, str) or not story.strip():
        raise InputError('the object must be {"story": TEXT}')
    story = " ".join(story.split())
    if len(story) > _LONGEST or not story.isprintable():
        raise InputError(f"the story must be plain text of at most {_LONGEST} characters")
    if re.search(r"\d", story):
        raise InputError("the story must hold no digits")
    told = _letters(story)
    for thing in room["state"]["room"]["things"]:
        values = (port["value"] for port in thing.get("inputs", ()))
        for phrase in (thing["name"], thing.get("mark"), *thing.get("lines", ()), *values):
            if phrase and _letters(phrase) in told:
                raise InputError(f"the story must not mention {phrase!r}")
    return room | {"instruction": f"{story}\n\n{room['instruction']}"}


def _letters(text: str) -> str:
    """Whole words, whatever their case and whatever joins them."""
    return " ".join(["", *re.findall(r"[^\W_]+", text.casefold()), ""])
