"""`skidpad show`, `report` and `compare`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from skidpad.cli import flags
from skidpad.cli.hunting import show_hunt
from skidpad.cli.judging import CalibrationFile

app = typer.Typer()

_Grading = Annotated[
    int | None,
    flags.option("Use this grading by `skidpad judge`; 0 is the run's own. Default: the latest.", "N"),
]


@app.command()
def show(
    path: flags.RunPath,
    episode: Annotated[
        str | None, typer.Argument(help="ID, ID:twin, ID:REPEAT or ID:twin:REPEAT.", show_default=False)
    ] = None,
    as_json: flags.AsJson = False,
    grading: _Grading = None,
) -> None:
    """Show a run's results, or one episode event by event."""
    from skidpad.features.judge.judging import GradedRun
    from skidpad.reports.run import digest_of
    from skidpad.reports.terminal import Terminal

    if show_hunt(path, episode, as_json):
        return
    run = GradedRun(path, grading)
    if as_json:
        print(
            json.dumps((run.episode(episode) if episode else run.summary).model_dump(mode="json"), indent=2)
        )
    elif episode:
        Terminal().episode(digest_of(run), run.episode(episode))
    else:
        Terminal().run(digest_of(run), whole=True)


@app.command()
def report(
    path: flags.RunPath,
    junit: flags.JUnit = None,
    markdown: flags.Markdown = None,
    grading: _Grading = None,
    calibration: CalibrationFile = None,
) -> None:
    """Rebuild a run's report.html and summary.json from its episodes."""
    from skidpad.features.judge.judging import GradedRun
    from skidpad.reports.terminal import Terminal

    run = GradedRun(path, grading)
    if calibration:
        run.keep_calibration(calibration)
    Terminal().line(str(run.write_report(junit=junit, markdown=markdown)))


@app.command()
def compare(
    baseline: Annotated[
        Path, typer.Argument(metavar="RUN", help="The run that the others are held against.")
    ],
    others: Annotated[list[Path], typer.Argument(metavar="RUN...", help="One run or more.")],
    markdown: flags.Markdown = None,
    html: Annotated[Path | None, flags.option("Also write a page with heat maps here.", "FILE")] = None,
    as_json: flags.AsJson = False,
) -> None:
    """Compare runs, scenario by scenario."""
    from skidpad.reports import run as runs
    from skidpad.reports.markdown import comparison_markdown
    from skidpad.reports.terminal import Terminal
    from skidpad.store.files import write_output

    opened = [runs.Run(path) for path in (baseline, *others)]
    comparisons = [runs.compare(opened[0], run) for run in opened[1:]]
    digests = [runs.digest_of(run) for run in opened]
    if html:
        runs.write_comparison(opened, html)
    if markdown:
        write_output(markdown, comparison_markdown(digests, comparisons))
    if as_json:
        print(json.dumps([comparison.model_dump(mode="json") for comparison in comparisons], indent=2))
        return
    terminal = Terminal()
    terminal.side_by_side(digests)
    for comparison in comparisons:
        terminal.comparison(comparison)
