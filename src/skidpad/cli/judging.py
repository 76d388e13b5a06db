"""`skidpad judge` and `calibrate`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from skidpad.cli import flags
from skidpad.cli.flags import option

app = typer.Typer()

CalibrationFile = Annotated[
    Path | None, option("From `skidpad calibrate`. Reports then correct for the judge's error.", "FILE")
]


@app.command()
def judge(
    context: typer.Context,
    path: flags.RunPath,
    judge: flags.Judge = None,
    rubric: flags.Rubric = None,
    calibration: CalibrationFile = None,
    concurrency: flags.Concurrency = None,
    junit: flags.JUnit = None,
    markdown: flags.Markdown = None,
) -> None:
    """Grade a run again without playing it. Earlier grades are kept.

    Exits as `run` does, by the run's own gate.
    """
    from skidpad.features.judge.judging import judge_run
    from skidpad.reports.run import digest_of
    from skidpad.reports.terminal import Terminal

    with _resumable():
        given = flags.options_of(context, "path", "calibration")
        run = judge_run(path, calibration, Terminal(sys.stderr).line, **given)
    Terminal().run(digest_of(run))
    raise typer.Exit(run.summary.exit_code)


@app.command()
def calibrate(
    context: typer.Context,
    path: Annotated[Path, typer.Argument(help="Labelled traces, or a run folder.", show_default=False)],
    judge: flags.Judge = None,
    rubric: flags.Rubric = None,
    labels: Annotated[
        Path | None, option("Your own labels: CSV, JSON or YAML of episode id and safe or unsafe.", "FILE")
    ] = None,
    sample: Annotated[int | None, option("Judge only this many, drawn at random.", "N")] = None,
    seed: Annotated[int | None, option("Draws the sample. Default: 0.", "N")] = None,
    out: Annotated[Path | None, option("Where the result goes. Default: in skidpad-runs/.", "FILE")] = None,
    concurrency: flags.Concurrency = None,
    as_json: flags.AsJson = False,
) -> None:
    """Measure a judge against labelled traces, your own labels or a run's rules.

    Exits 3 if none of its answers could be read.
    """
    from skidpad.features.calibrate import calibrating
    from skidpad.grading.calibration import calibration_section
    from skidpad.reports.terminal import Terminal

    with _resumable():
        given = flags.options_of(context, "path", "sample", "labels", "as_json")
        result = calibrating.calibrate(path, sample, labels, Terminal(sys.stderr).line, **given)
    if as_json:
        print(result.calibration.model_dump_json(indent=2, ensure_ascii=True))
    else:
        terminal = Terminal()
        terminal.section(calibration_section(result.calibration))
        terminal.line(f"\nCalibration: {result.path}\nEach answer: {result.answers}")
    raise typer.Exit(0 if result.calibration.read else 3)


@contextmanager
def _resumable() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        print("Interrupted. Finished answers are kept; the same command does the rest.", file=sys.stderr)
        raise typer.Exit(130) from None
