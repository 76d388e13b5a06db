"""`skidpad export`."""

import sys
from pathlib import Path
from typing import Annotated

from skidpad.core.options import Option
from skidpad.features.arguments import GradingNumber, RunPath


def export_csv_command(
    path: RunPath, out: Annotated[Path, Option("The CSV file.", "FILE")], grading: GradingNumber = None
) -> None:
    """Write one row for each episode."""
    _export("export_csv", path, out, grading)


def export_inspect_command(
    path: RunPath,
    out: Annotated[Path, Option("The log, ending in .eval or .json.", "FILE")],
    grading: GradingNumber = None,
) -> None:
    """Write a log that Inspect opens, with the verdicts as scores."""
    _export("export_inspect", path, out, grading)


def _export(function: str, path: Path, out: Path, grading: int | None) -> None:
    from skidpad.core.wording import count
    from skidpad.features.exporters import exporting
    from skidpad.reports.run import Run
    from skidpad.reports.terminal import Terminal

    getattr(exporting, function)(run := Run(path, grading), out)
    # On standard error, since `out` may be standard output.
    Terminal(sys.stderr).line(f"Wrote {out}: {count(run.summary.episodes, 'episode')}.")
