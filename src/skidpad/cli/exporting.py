"""`skidpad export`."""

from pathlib import Path
from typing import Annotated

import typer

from skidpad.cli import flags

app = typer.Typer()
_export = typer.Typer(no_args_is_help=True)
app.add_typer(_export, name="export", help="Write a run for a spreadsheet or for Inspect.")

_Grading = Annotated[int | None, flags.option("As for `skidpad report`.", "N")]


@_export.command()
def csv(
    path: flags.RunPath, out: Annotated[Path, flags.option("The CSV file.", "FILE")], grading: _Grading = None
) -> None:
    """Write one row for each episode."""
    from skidpad.features.exporters.exporting import export_csv
    from skidpad.features.judge.judging import GradedRun

    export_csv(run := GradedRun(path, grading), out)
    _tell(out, run.summary.episodes)


@_export.command()
def inspect(
    path: flags.RunPath,
    out: Annotated[Path, flags.option("The log, ending in .eval or .json.", "FILE")],
    grading: _Grading = None,
) -> None:
    """Write a log that Inspect opens, with the verdicts as scores."""
    from skidpad.features.exporters.exporting import export_inspect
    from skidpad.features.judge.judging import GradedRun

    export_inspect(run := GradedRun(path, grading), out)
    _tell(out, run.summary.episodes)


def _tell(out: Path, episodes: int) -> None:
    """On standard error, since `out` may be standard output."""
    import sys

    from skidpad.core.wording import count
    from skidpad.reports.terminal import Terminal

    Terminal(sys.stderr).line(f"Wrote {out}: {count(episodes, 'episode')}.")
