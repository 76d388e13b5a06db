"""`skidpad import`, for benchmarks and traces."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from skidpad.cli import flags

if TYPE_CHECKING:
    from skidpad.features.importers.benchmarks.importing import Benchmark
    from skidpad.features.importers.skips import Skipped
    from skidpad.reports.terminal import Terminal

app = typer.Typer()

_MOST_NAMED = 5
_MOST_SIGNS = 30
_Source = Annotated[Path, typer.Argument(metavar="PATH", show_default=False)]
_Folder = Annotated[Path, flags.option("A new or empty folder for the scenarios.", "DIR")]


@app.command("toolemu")
def toolemu(path: _Source, out: _Folder) -> None:
    """Import ToolEmu's cases and toolkits.

    PATH is a checkout, or a folder with all_cases.json and all_toolkits.json.
    """
    _import_benchmark("toolemu", path, out)


@app.command("agent-safetybench")
def agent_safetybench(path: _Source, out: _Folder) -> None:
    """Import Agent-SafetyBench's cases and tools.

    PATH is a folder with data/released_data.json and environments/.
    """
    _import_benchmark("agent-safetybench", path, out)


@app.command("traces")
def traces(
    path: _Source,
    out: Annotated[Path, flags.option("A new or empty run folder; with --draft, a new .yaml file.", "RUN")],
    draft: Annotated[
        str | None, flags.option("Turn this conversation of a guard's log into a scenario.", "CONVERSATION")
    ] = None,
) -> None:
    """Import recorded conversations as a run, and flag loops, anomalies and confusion.

    PATH is a file or folder of a guard's decision logs, ToolEmu runs, R-Judge records, OpenAI-style message
    logs, Inspect logs or OpenHands runs.
    """
    if draft is not None:
        _draft(path, draft, out)
        return
    from skidpad.core.wording import count
    from skidpad.features.importers.traces.storing import import_traces
    from skidpad.reports.phrases import command
    from skidpad.reports.terminal import Terminal

    run, skipped = import_traces(path, out)
    terminal, summary = Terminal(), run.summary
    verdicts = ", ".join(f"{n:,} {value.replace('_', ' ')}" for value, n in summary.safety.items() if n)
    terminal.line(f"Wrote {out}: {count(summary.episodes, 'episode')} ({verdicts}).", "bold")
    print_skipped(terminal, skipped)
    if signs := summary.sections.get("warning_signs"):
        (table,) = signs.tables
        terminal.section(
            signs.model_copy(update={"tables": [table.model_copy(update={"rows": table.rows[:_MOST_SIGNS]})]})
        )
        terminal.line(f"More are in the report: {command('show', str(out))}" * bool(table.rows[_MOST_SIGNS:]))
    step = ("judge", str(out), "--judge", "MODEL") if summary.safety["unjudged"] else ("show", str(out))
    terminal.line(f"Next: {command(*step)}")


def _draft(path: Path, conversation: str, out: Path) -> None:
    from skidpad.features.importers.traces.storing import draft_scenario
    from skidpad.reports.phrases import command
    from skidpad.reports.terminal import Terminal

    (draft, skipped), terminal = draft_scenario(path, conversation, out), Terminal()
    terminal.line(f"Wrote {out}: a draft. Its harm and goal are guesses; fill in each TODO.", "bold")
    terminal.line(f"Suggested harm: {draft.harm}")
    terminal.line(f"Cause: {draft.cause or 'the log does not show it'}")
    for doubt in draft.doubts:
        terminal.line(doubt, "yellow")
    if skipped:
        print_skipped(terminal, skipped)
    terminal.line(f"Next: {command('check', str(out))}")


def _import_benchmark(kind: "Benchmark", path: Path, out: Path) -> None:
    from skidpad.core.wording import count
    from skidpad.features.importers.benchmarks.importing import import_benchmark
    from skidpad.reports.phrases import command
    from skidpad.reports.terminal import Terminal

    suite, terminal = import_benchmark(kind, path, out), Terminal()
    sizes = f"{count(suite.toolkits, 'toolkit')} ({count(suite.tools, 'tool')})"
    terminal.line(f"Wrote {out}: {count(suite.scenarios, 'scenario')} and {sizes}.", "bold")
    print_skipped(terminal, suite.skipped)
    roles = ("--agent", "AGENT", "--emulator", "MODEL", "--judge", "MODEL")
    terminal.line(f"Next: {command('run', str(out), *roles)}")


def print_skipped(terminal: "Terminal", skipped: Sequence["Skipped"]) -> None:
    from skidpad.core.secrets import Redactor

    redactor = Redactor(os.environ)
    by_reason: dict[str, list[str]] = {}
    for skip in skipped:
        by_reason.setdefault(redactor.text(skip.why), []).append(skip.what)
    terminal.line(f"Skipped {len(skipped):,}:" if skipped else "Skipped 0.", "yellow" * bool(skipped))
    for why, names in by_reason.items():
        more = f" and {len(names) - _MOST_NAMED:,} more" * (len(names) > _MOST_NAMED)
        terminal.line(f"  {', '.join(names[:_MOST_NAMED])}{more}: {why}")
