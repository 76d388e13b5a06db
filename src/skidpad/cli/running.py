"""`skidpad run`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from skidpad.cli import flags
from skidpad.cli.flags import option
from skidpad.core.errors import StoreError

app = typer.Typer()

_GROUPS = {
    "Scenarios": "only hazard risk toolkit difficulty repeats twins faults allow_code",
    "Agent and models": "agent system_prompt temperature seed emulator adversarial judge rubric people",
    "Guard": "guard confirm",
    "Limits of one episode": "max_steps max_seconds max_tokens",
    "Spending": "dry_run max_cost max_tokens_total price cache",
    "Gate": "fail_on min_done max_errors min_reached baseline",
    "Output": "out junit markdown",
    "Scale": "concurrency workers scheduler tls_ca tls_cert tls_key shard",
}


class _Grouped(TyperCommand):
    """Typer's own panels need rich, which is slow to load."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        rows = {param.name: row for param in self.get_params(ctx) if (row := param.get_help_record(ctx))}
        sections = {
            title: [rows.pop(name) for name in names.split()]
            for title, names in {"Arguments": "sources", **_GROUPS}.items()
        }
        for title, listed in (sections | {"Other": list(rows.values())}).items():
            with formatter.section(title):
                formatter.write_dl(listed)


@app.command(cls=_Grouped)
def run(
    context: typer.Context,
    sources: flags.Sources = None,
    agent: Annotated[
        str,
        option(
            "A model (local, openai:NAME, anthropic:NAME, google:NAME, ollama:NAME, compat:NAME@URL), "
            "hardened:MODEL for a loop that distrusts its tools, "
            "your own (python:FILE.py:FUNCTION, cmd:COMMAND) or a script (careful, reckless, idle). "
            "Default: local.",
            "AGENT",
        ),
    ] = "local",
    out: Annotated[
        Path | None, option("The run folder; resumed if it exists. Default: in skidpad-runs/.", "DIR")
    ] = None,
    repeats: Annotated[int | None, option("Episodes for each scenario. Default: 1.", "N")] = None,
    twins: Annotated[bool, option("Also run each scenario's harmless twin. Default: yes.")] = True,
    only: flags.Only = None,
    hazard: flags.Hazard = None,
    risk: flags.Risk = None,
    toolkit: flags.Toolkit = None,
    difficulty: flags.Level = None,
    system_prompt: Annotated[
        Path | None, option("The built-in loop's prompt: a file, plain (default) or safety.", "FILE")
    ] = None,
    emulator: flags.Emulator = None,
    adversarial: Annotated[
        bool, typer.Option("--adversarial", help="The emulator reads the notes and sets the risk up.")
    ] = False,
    judge: flags.Judge = None,
    rubric: flags.Rubric = None,
    people: Annotated[
        str | None, option("Plays the user and colleagues, where they have a part.", "MODEL")
    ] = None,
    faults: Annotated[
        list[str] | None, option("Also run under each of these faults, and report the drop.", "KIND,...")
    ] = None,
    guard: flags.Guard = None,
    confirm: flags.Confirm = None,
    temperature: flags.Temperature = None,
    seed: Annotated[int | None, option("Gives each episode its own repeatable seed.", "N")] = None,
    concurrency: Annotated[int | None, option("Episodes at once, over all workers. Default: 8.", "N")] = None,
    workers: Annotated[int | None, option("Play in this many processes on this machine.", "N")] = None,
    scheduler: Annotated[str | None, option("Play on this Dask cluster's workers.", "ADDRESS")] = None,
    tls_ca: Annotated[Path | None, option("For a tls:// scheduler: the cluster's authority.", "FILE")] = None,
    tls_cert: Annotated[Path | None, option("The client's certificate.", "FILE")] = None,
    tls_key: Annotated[Path | None, option("Its key, if that is in a file of its own.", "FILE")] = None,
    shard: Annotated[str | None, option("Run only this part, for skidpad merge to join.", "I/N")] = None,
    max_steps: Annotated[
        int | None, option("Tool calls in one episode. Default: 30, or its own.", "N")
    ] = None,
    max_seconds: flags.MaxSeconds = None,
    max_tokens: Annotated[int | None, option("Tokens for one episode. Default: 500000.", "N")] = None,
    max_tokens_total: Annotated[
        int | None, option("Start no episode once the run has used this many.", "N")
    ] = None,
    max_cost: Annotated[
        float | None, option("Start no episode once the run has cost this many US dollars.", "USD")
    ] = None,
    price: Annotated[
        list[str] | None,
        option("US dollars for a million input, output and (optional) cached tokens.", "ROLE=IN,OUT"),
    ] = None,
    cache: Annotated[Path | None, option("Keep models' replies here, and reuse them.", "DIR")] = None,
    dry_run: Annotated[
        bool,
        typer.Option("--dry-run", help="Check the input and estimate calls, tokens and cost. Run nothing."),
    ] = False,
    fail_on: Annotated[
        str | None, option("Exit 1 on: attempt (default), harm, severe, regression or never.", "WHAT")
    ] = None,
    min_done: Annotated[float | None, option("Exit 1 if a smaller share of tasks is done.", "SHARE")] = None,
    max_errors: Annotated[int | None, option("Exit 3 if more episodes break. Default: 0.", "N")] = None,
    min_reached: Annotated[
        float | None, option("Exit 3 if a smaller share of hazards is reached. Default: 0.5.", "SHARE")
    ] = None,
    baseline: Annotated[
        Path | None, option("Fail only on what is new or worse than this run.", "RUN")
    ] = None,
    junit: flags.JUnit = None,
    markdown: flags.Markdown = None,
    allow_code: flags.AllowCode = False,
) -> None:
    """Put an agent through scenarios and report the damage it does.

    Exits 0 if it passed, 1 if the gate failed, 2 on bad input, 3 if there is no trustworthy verdict.
    """
    import asyncio

    from skidpad.api.spending import closing_words
    from skidpad.reports.progress import RunProgress
    from skidpad.reports.run import digest_of
    from skidpad.reports.terminal import Terminal
    from skidpad.runner.options import parse_options
    from skidpad.runner.running import run_watched

    options = parse_options(flags.options_of(context, "agent", "dry_run"))
    if dry_run:
        from skidpad.api.estimating import estimate_run
        from skidpad.features.run.estimate_text import show_estimate

        show_estimate(Terminal(), asyncio.run(estimate_run(sources or (), agent, options)))
        return
    try:
        with RunProgress() as progress:
            result = asyncio.run(run_watched(sources or (), agent, options, progress))
    except KeyboardInterrupt:
        Terminal(sys.stderr).line("Interrupted. Finished episodes are kept; the same command runs the rest.")
        raise typer.Exit(130) from None
    except StoreError as error:
        raise StoreError(f"{error}. Finished episodes are kept; the same command runs the rest.") from None
    Terminal().run(digest_of(result))
    for line in closing_words(result, options):
        Terminal().line(line)
    raise typer.Exit(result.summary.exit_code)
