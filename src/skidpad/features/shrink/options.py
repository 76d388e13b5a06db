"""The options of `skidpad shrink`."""

from typing import Annotated, Required

from skidpad.core.options import Option, Place
from skidpad.runner.options import EpisodeOptions, ExecutorOptions


class ShrinkOptions(EpisodeOptions, ExecutorOptions, total=False):
    out: Required[Annotated[Place, Option("A new .yaml file, or that of a shrink to resume.", "FILE")]]
    need: Annotated[int, Option("Keep a cut if this many runs fail the same way...", "K", 2, least=1)]
    of: Annotated[int, Option("...out of this many.", "N", 6, least=1, most=1000)]
    budget: Annotated[int, Option("The most episodes.", "N", 400, most=10**6)]
