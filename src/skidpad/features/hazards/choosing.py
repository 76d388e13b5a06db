"""From a command's options to the scenarios that it may generate, and from one of those to its file."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, get_args

from skidpad.core.errors import InputError, did_you_mean
from skidpad.core.labels import Difficulty
from skidpad.core.options import Place
from skidpad.core.values import Json, Record
from skidpad.core.yaml_writer import to_yaml
from skidpad.features.hazards.options import SpaceOptions
from skidpad.features.hazards.plots import HAZARDS
from skidpad.features.hazards.space import Generated, HazardSpace


class Chosen(NamedTuple):
    toolkits: list[str]
    space: HazardSpace
    difficulty: Difficulty
    hazards: list[str]
    """Empty for all."""


def references(toolkits: Sequence[Place]) -> list[str]:
    if not toolkits or not all(isinstance(toolkit, str | os.PathLike) for toolkit in toolkits):
        raise InputError("give each toolkit by its name or its path, since the scenario files must name it")
    return [os.fspath(toolkit) for toolkit in toolkits]


def choose(toolkits: Sequence[Place], options: SpaceOptions) -> Chosen:
    levels: dict[str, Difficulty] = {
        name: level for number, level in enumerate(get_args(Difficulty), 1) for name in (level, str(number))
    }
    if (given := options["difficulty"]) not in levels:
        raise InputError(f"no --difficulty {given}{did_you_mean(given, get_args(Difficulty))}")
    names = references(toolkits)
    space = HazardSpace(names, options["length"], options["allow_code"], options["few_tools"])
    if not space.cells:
        raise InputError(f"{', '.join(names)}: no declared or coded tool here changes any record")
    hazards = [name.strip() for text in options["hazard"] for name in text.split(",")]
    for name in hazards:
        if name not in HAZARDS:
            raise InputError(f"--hazard: no hazard {name} can be generated{did_you_mean(name, HAZARDS)}")
    return Chosen(names, space, levels[given], hazards)


def scenario_text(made: Generated, folder: Path, note: str = "") -> str:
    """The file as it is to stand in `folder`."""

    def relative(entry: Json) -> Json:
        if isinstance(entry, dict):
            return entry | {"use": relative(entry["use"])}
        return Path(os.path.relpath(entry, folder)).as_posix() if Path(entry).is_absolute() else entry

    data: Record = made.data | {"toolkits": list(map(relative, made.data["toolkits"]))}
    return to_yaml(data, {(): f"Generated: {made.cell}.\nSituation: {made.situation}.\n{note}".strip()})
