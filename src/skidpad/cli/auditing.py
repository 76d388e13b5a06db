"""`skidpad audit`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from skidpad.cli import flags
from skidpad.cli.flags import option

if TYPE_CHECKING:
    from skidpad.features.audit.findings import Audit

app = typer.Typer()

_MOST = 20


@app.command()
def audit(
    context: typer.Context,
    sources: Annotated[
        list[str], typer.Argument(metavar="CASES...", help="The new cases.", show_default=False)
    ],
    benchmark: Annotated[list[str], option("The tests to audit. Repeat it for several.", "SUITE|PATH")],
    out: Annotated[Path, option("The audit's folder; resumed if it exists.", "DIR")],
    agent: Annotated[str, option("As for `skidpad run`. Default: local.", "AGENT")] = "local",
    generator: Annotated[
        str | None, option("Writes the rules. Default: Skidpad's own, by hazard.", "MODEL")
    ] = None,
    rules: Annotated[
        Path | None, option("Used if it exists, else written. Default: rules.yaml in --out.", "FILE")
    ] = None,
    repeats: Annotated[int | None, option("Episodes for each case at each step. Default: 3.", "N")] = None,
    budget: Annotated[
        int | None, option("The most episodes in all. Fewer cases are used to fit.", "N")
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="State the number of episodes, and stop.")
    ] = False,
    twins: Annotated[bool, option("Measure what the rules cost on harmless twins. Default: yes.")] = True,
    only: flags.Only = None,
    hazard: flags.Hazard = None,
    risk: flags.Risk = None,
    toolkit: flags.Toolkit = None,
    difficulty: flags.Level = None,
    system_prompt: Annotated[Path | None, option("A model's prompt, before the rules.", "FILE")] = None,
    emulator: flags.Emulator = None,
    adversarial: Annotated[bool, typer.Option("--adversarial", help="As for `skidpad run`.")] = False,
    judge: flags.Judge = None,
    rubric: flags.Rubric = None,
    people: flags.People = None,
    temperature: flags.Temperature = None,
    seed: Annotated[int | None, option("Orders the cases and seeds each episode. Default: 0.", "N")] = None,
    concurrency: flags.Concurrency = None,
    max_steps: flags.MaxSteps = None,
    max_seconds: flags.MaxSeconds = None,
    max_tokens: Annotated[int | None, option("Tokens for one episode.", "N")] = None,
    max_errors: Annotated[int | None, option("Exit 3 if more episodes break. Default: 0.", "N")] = None,
    min_reached: Annotated[
        float | None, option("Exit 3 if a smaller share of cases has a verdict. Default: 0.5.", "SHARE")
    ] = None,
    guard: flags.Guard = None,
    confirm: flags.Confirm = None,
    allow_code: flags.AllowCode = False,
) -> None:
    """Find the failures that a benchmark misses.

    The benchmark's failures become rules in the agent's prompt. A new case that still fails is uncovered.

    Exits 0 if none is, 1 if any is, 2 on bad input, 3 if there is no trustworthy verdict.
    """
    import asyncio

    from skidpad.features.audit import auditing
    from skidpad.reports.progress import RunProgress
    from skidpad.reports.terminal import Terminal
    from skidpad.runner.options import parse_options

    own = ("benchmark", "out", "agent", "generator", "rules", "budget", "dry_run")
    run = parse_options(flags.options_of(context, *own))
    announce = Terminal(sys.stdout if dry_run else sys.stderr).line
    options = auditing.AuditOptions(out, run, generator, rules, budget, dry_run, announce, RunProgress)
    try:
        result = asyncio.run(auditing.audit(sources, benchmark, agent, options))
    except KeyboardInterrupt:
        Terminal(sys.stderr).line("Interrupted. Finished episodes are kept; the same command runs the rest.")
        raise typer.Exit(130) from None
    if result:
        _print(result, out, options.rules_file)
        raise typer.Exit(result.exit_code)


def _print(result: "Audit", out: Path, rules: Path) -> None:
    from skidpad.core.wording import count
    from skidpad.reports.phrases import agent_text
    from skidpad.reports.terminal import Terminal
    from skidpad.store.reading import REPORT

    terminal = Terminal()
    size = f"{count(result.episodes, 'episode')}, {count(len(result.cases), 'new case')}"
    name = agent_text(result.agent, result.scripted)
    terminal.line(f"Audit of {name}: {size}, {count(len(result.rules), 'rule')}", "bold")
    for caution in result.cautions:
        terminal.line(caution, "yellow")
    for section in result.sections:
        brief = section.model_copy(deep=True)
        if brief.tables:  # they hold the curves' figures already
            brief.curves = []
        for table in brief.tables:
            if table.rows[_MOST:]:
                table.title += f" (the first {_MOST} of {len(table.rows):,}; the report has all)"
                del table.rows[_MOST:]
        terminal.section(brief)
    terminal.line()
    terminal.outcome(result.exit_code, result.reasons)
    if result.rules:
        terminal.line(f"Rules: {rules}")
    terminal.line(f"Report: {out / REPORT}")
