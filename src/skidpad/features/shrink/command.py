"""`skidpad shrink`."""

from pathlib import Path
from typing import Annotated

from skidpad.core.options import Argument
from skidpad.features.arguments import resumable
from skidpad.features.shrink.options import ShrinkOptions


def shrink_command(
    source: Annotated[Path, Argument("A file, or a run's or hunt's folder.", "SCENARIO")],
    options: ShrinkOptions,
    episode: Annotated[str | None, Argument("With a folder: the episode that failed.", "[EPISODE]")] = None,
) -> None:
    """Cut a failing scenario down to a small regression test.

    Exits 0 if it wrote one, 2 on bad input, 3 if the failure does not come back or the money ran out.
    """
    import asyncio

    from skidpad.core.wording import count
    from skidpad.features.shrink.shrinking import run_shrink, sizes_text
    from skidpad.reports.phrases import command
    from skidpad.reports.progress import LiveProgress
    from skidpad.reports.terminal import Terminal

    with resumable():
        shrunk = asyncio.run(run_shrink(source, episode, options, LiveProgress(verdicts=False)))
    terminal, out = Terminal(), str(options["out"])
    terminal.line(f"Wrote {out}, after {count(shrunk.episodes, 'episode')}.", "bold")
    terminal.line(f"Before: {sizes_text(shrunk.before)}")
    terminal.line(f"After:  {sizes_text(shrunk.after)}")
    terminal.line(f"It is proven, and showed {shrunk.target} in {shrunk.failed} of {shrunk.runs} fresh runs.")
    for note in shrunk.notes:
        terminal.line(note, "yellow")
    terminal.line(f"Next: {command('run', out, *shrunk.rerun_flags, '--repeats', str(options['of']))}")
