"""`skidpad merge`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from skidpad.core.options import Argument, Option
from skidpad.runner.options import GateOptions, OutputOptions


class MergeOptions(GateOptions, OutputOptions, total=False):
    pass


def merge_command(
    shards: Annotated[Sequence[Path], Argument("Every shard of one run.", "RUN...")],
    out: Annotated[Path, Option("A new or empty folder for the whole run.", "RUN")],
    options: MergeOptions,
) -> int:
    """Join the shards of a run, and gate the whole. Where no gate is given, it is the shards' own.

    Exits as `run` does. A missing shard is bad input, and an unfinished one leaves no trustworthy verdict.
    """
    from skidpad.features.merge.merging import merge
    from skidpad.reports.run import digest_of
    from skidpad.reports.terminal import Terminal

    return Terminal().run(digest_of(merge(shards, out, options)))
