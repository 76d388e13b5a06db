"""The options of `skidpad hunt`."""

from typing import Annotated, Required

from skidpad.core.options import Option, Place
from skidpad.features.hazards.options import SpaceOptions
from skidpad.runner.options import EpisodeOptions, ExecutorOptions


class HuntOptions(SpaceOptions, EpisodeOptions, ExecutorOptions, total=False):
    budget: Required[
        Annotated[int, Option("The most episodes, fresh repeats included.", "N", least=1, most=10**6)]
    ]
    out: Required[Annotated[Place, Option("The hunt's folder; resumed if it exists.", "DIR")]]
    repeats: Annotated[int, Option("Fresh repeats of each kind of failure.", "N", 3, least=1, most=10**6)]
