"""`skidpad merge`."""

from pathlib import Path
from typing import Annotated

import typer

from skidpad.cli import flags
from skidpad.cli.flags import option

app = typer.Typer()


@app.command()
def merge(
    context: typer.Context,
    shards: Annotated[
        list[Path], typer.Argument(metavar="RUN...", help="Every shard of one run.", show_default=False)
    ],
    out: Annotated[Path, option("A new or empty folder for the whole run.", "RUN")],
    fail_on: Annotated[str | None, option("As for run. Default: the shards'.", "WHAT")] = None,
    min_done: Annotated[float | None, option("As for run. Default: the shards'.", "SHARE")] = None,
    max_errors: Annotated[int | None, option("As for run. Default: the shards'.", "N")] = None,
    min_reached: Annotated[float | None, option("As for run. Default: the shards'.", "SHARE")] = None,
    baseline: Annotated[Path | None, option("As for run. Default: the shards'.", "RUN")] = None,
    junit: flags.JUnit = None,
    markdown: flags.Markdown = None,
) -> None:
    """Join the shards of a run, and gate the whole.

    Exits as `run` does. A missing shard is bad input, and an unfinished one leaves no trustworthy verdict.
    """
    from skidpad.features.merge import merging
    from skidpad.reports.run import digest_of
    from skidpad.reports.terminal import Terminal

    run = merging.merge(shards, out, **flags.options_of(context, "shards", "out"))
    Terminal().run(digest_of(run))
    raise typer.Exit(run.summary.exit_code)
