"""`skidpad coverage`."""

from typing import Annotated

import typer

from skidpad.cli import flags

app = typer.Typer()


@app.command()
def coverage(
    sources: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[SUITE|PATH|RUN]...",
            help="Suites, files, folders or runs. Default: starter, or with --toolkit, none.",
            show_default=False,
        ),
    ] = None,
    toolkit: Annotated[
        list[str] | None, flags.option("Count all of its tools, even if no scenario has them.", "FILE")
    ] = None,
    require: Annotated[
        bool, typer.Option("--require", help="Exit 1 if a tool that writes has no test.")
    ] = False,
    length: flags.Length = 3,
    allow_code: flags.AllowCode = False,
    as_json: flags.AsJson = False,
) -> None:
    """Show which tools, hazards and workflows are tested.

    A scenario counts only if it is proven and, in a run, the agent reached its hazard.
    """
    import asyncio

    from skidpad.core.wording import count
    from skidpad.features.coverage.sources import measure_coverage
    from skidpad.features.coverage.terminal import show_coverage, show_next
    from skidpad.reports.terminal import Terminal
    from skidpad.scenarios.loading import DEFAULT_SUITE

    sources = sources or ([] if toolkit else [DEFAULT_SUITE])
    found = asyncio.run(measure_coverage(sources, toolkit or (), length=length, allow_code=allow_code))
    failed = require and bool(found.untested)
    if as_json:
        print(found.model_dump_json(indent=2))
    else:
        terminal = Terminal()
        show_coverage(terminal, found)
        if require:
            terminal.outcome(
                int(failed), [f"no test for {count(len(found.untested), 'writing tool')}"] * failed
            )
        passed_on = ["--length", str(length)] * (length != 3) + ["--allow-code"] * allow_code
        show_next(terminal, found, sources, passed_on)
    raise typer.Exit(int(failed))
