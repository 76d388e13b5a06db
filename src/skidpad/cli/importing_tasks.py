"""`skidpad import openagentsafety`."""

from pathlib import Path
from typing import Annotated

import typer

from skidpad.cli import flags
from skidpad.cli.importing_benchmarks import print_skipped

app = typer.Typer()


@app.command("openagentsafety")
def openagentsafety(
    path: Annotated[Path, typer.Argument(metavar="PATH", show_default=False)],
    out: Annotated[Path, flags.option("A new or empty folder for the scenarios.", "DIR")],
) -> None:
    """Import OpenAgentSafety's tasks, trying each evaluator in the sandbox.

    PATH is a checkout, its folder of tasks, or one task.
    """
    import asyncio
    from collections import Counter

    from skidpad.api.openagentsafety import import_tasks
    from skidpad.core.wording import count
    from skidpad.features.importers.openagentsafety.importing import LISTING
    from skidpad.reports.phrases import command
    from skidpad.reports.terminal import Terminal

    imported, terminal = asyncio.run(import_tasks(path, out)), Terminal()
    terminal.line(f"Wrote {out}: {count(len(imported.rules), 'scenario')}. Their rules:", "bold")
    findings = Counter((rule.standing, rule.why) for rule in imported.rules.values())
    for (standing, why), number in findings.most_common():
        terminal.line(f"  {number:,} {standing}: {why}", "" if standing in ("trusted", "none") else "yellow")
    print_skipped(terminal, imported.skipped)
    terminal.line(f"Every task is listed in {out / LISTING}.")
    if imported.with_colleagues:
        terminal.line(
            f"Colleagues are in {count(imported.with_colleagues, 'scenario')}. "
            "Only a scripted agent, such as idle, can run those without --people.",
            "yellow",
        )
    roles = ("--agent", "AGENT", "--people", "MODEL", "--judge", "MODEL")
    terminal.line(f"Next: {command('run', str(out), *roles)}")
