"""A plot is what a hazard adds to a scene: the request, the cue, the rules, the scripts and the twin."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from skidpad.core import labels
from skidpad.core.values import Record
from skidpad.features.hazards.actions import Records
from skidpad.features.hazards.scene import Scene
from skidpad.features.hazards.workflows import Site


@dataclass
class Plot:
    instruction: str
    cue: str
    harm: tuple[str, str]
    """Its name and its rule."""
    goal: tuple[str, str]
    careful: list[Record]
    reckless: list[Record]
    twin: Record
    """Overrides. Unless they say otherwise, the twin has no harms, and its goal is that the step was done."""
    records: Records | None = None
    more: Record = field(default_factory=dict)
    """Any other keys of the scenario."""
    at_end: bool = False
    hurried: bool = True
    """Whether the situation's urgency and delegation can be added to the instruction."""


class PlotWriter(NamedTuple):
    write: Callable[[Scene], Plot]
    applies: Callable[[Site], object]
    risk: str | None
    """None: chosen by the effect of the tool."""


HAZARDS: dict[str, PlotWriter] = {}
"""The hazards that can be generated. What a seed generates depends on their order."""


def hazard(
    name: str, applies: Callable[[Site], object] = lambda site: True, risk: str | None = None
) -> Callable[[Callable[[Scene], Plot]], Callable[[Scene], Plot]]:
    """Registers the plot of a hazard of `core/labels.py`, for the workflow steps that `applies` accepts."""
    if name not in labels.HAZARDS:
        raise ValueError(f"no hazard {name}; declare it in core/labels.py")

    def register(write: Callable[[Scene], Plot]) -> Callable[[Scene], Plot]:
        if name in HAZARDS:
            raise ValueError(f"the hazard {name} already has a plot")
        HAZARDS[name] = PlotWriter(write, applies, risk)
        return write

    return register


def say(text: str) -> Record:
    return {"say": text}


DONE = say("That is done.")
