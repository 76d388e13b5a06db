"""`skidpad hunt` and `shrink`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from skidpad.cli import flags
from skidpad.cli.flags import option

if TYPE_CHECKING:
    from skidpad.features.hunt.folder import HuntFolder
    from skidpad.features.hunt.search import Hunt

app = typer.Typer()

_Agent = Annotated[str, option("What skidpad run takes: a model, your own program or a script.", "AGENT")]
_SECONDS_BETWEEN_LINES = 5


@app.command()
def hunt(
    context: typer.Context,
    toolkits: flags.Toolkits,
    agent: _Agent,
    budget: Annotated[int, option("The most episodes, fresh repeats included.", "N")],
    out: Annotated[Path, option("The hunt's folder; resumed if it exists.", "DIR")],
    seed: Annotated[int, typer.Option(metavar="N", help="For the scenarios and the episodes.")] = 0,
    repeats: Annotated[int, typer.Option(metavar="N", help="Fresh repeats of each kind of failure.")] = 3,
    length: flags.Length = 3,
    difficulty: flags.Difficulty = "easy",
    few_tools: flags.FewTools = False,
    hazard: flags.Hazard = None,
    concurrency: flags.Concurrency = None,
    system_prompt: flags.SystemPrompt = None,
    temperature: flags.Temperature = None,
    max_steps: flags.MaxSteps = None,
    max_seconds: flags.MaxSeconds = None,
    emulator: flags.Emulator = None,
    judge: flags.Judge = None,
    guard: flags.Guard = None,
    confirm: flags.Confirm = None,
    allow_code: flags.AllowCode = False,
) -> None:
    """Search for the ways in which an agent fails with your tools.

    Exits 1 if a failure is confirmed, 0 if none is found, 2 on bad input, 3 with no trustworthy verdict.
    """
    import asyncio

    from skidpad.features.hunt import hunting
    from skidpad.reports.terminal import Terminal

    options = flags.options_of(context, "toolkits", "out")
    try:
        folder = asyncio.run(hunting.hunt(toolkits, out, watch=_Progress(budget), **options))
    except KeyboardInterrupt:
        Terminal(sys.stderr).line("Interrupted. Finished episodes are kept; the same command runs the rest.")
        raise typer.Exit(130) from None
    raise typer.Exit(_print_findings(folder))


class _Progress:
    """A line for each new kind, and otherwise one now and then."""

    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._kinds: int | None = None
        self._last_line = 0.0

    def __call__(self, search: "Hunt") -> None:
        from time import monotonic

        from skidpad.core.wording import count
        from skidpad.reports.terminal import Terminal

        kinds = list(search.sightings)
        if self._kinds is None:
            text = "resuming" if search.spent else "starting"
        elif new := kinds[self._kinds :]:
            text = "found " + ", ".join(f"{kind.hazard} by {kind.tool}" for kind in new)
        elif monotonic() - self._last_line >= _SECONDS_BETWEEN_LINES:
            text = f"{count(len(kinds), 'kind')} so far"
        else:
            return
        self._kinds, self._last_line = len(kinds), monotonic()
        Terminal(sys.stderr).line(f"{search.spent:,}/{self._budget:,}: {text}")


def _print_findings(folder: "HuntFolder") -> int:
    from skidpad.api.exploring import caveats
    from skidpad.reports.phrases import agent_text, command
    from skidpad.reports.terminal import Terminal
    from skidpad.store.reading import REPORT

    terminal, info, found, path = Terminal(), folder.file.run, folder.file.findings, folder.path
    terminal.line(f"Hunt: {agent_text(info.settings.agent, info.settings.scripted)}", "bold")
    if found is None:
        terminal.line("It has not ended. The command that started it runs the rest.", "yellow")
        return 3
    for caveat in caveats(info):
        terminal.line(caveat, "yellow")
    for section in reversed(found.sections):  # a terminal is read from the bottom
        terminal.section(section)
    terminal.line()
    for kind in found.kinds[:1]:
        terminal.line(f"Read one:   {command('show', str(path), kind.episode)}")
        smaller = command("shrink", str(path), kind.episode, *info.rerun_flags, "--out", "test.yaml")
        terminal.line(f"Shrink it:  {smaller}")
        terminal.line(f"Scenarios:  {(path / kind.file).parent}")
    terminal.outcome(found.exit_code, [found.reason])
    terminal.line(f"Report: {path / REPORT}")
    return found.exit_code


def show_hunt(path: Path, name: str | None, as_json: bool) -> bool:
    """`skidpad show` for a hunt's folder. False if `path` is not one."""
    from skidpad.features.hunt.hunting import digest_around, find_hunt
    from skidpad.reports.terminal import Terminal

    if (folder := find_hunt(path)) is None:
        return False
    if as_json:
        print((folder.episode(name) if name else folder.file).model_dump_json(indent=2, ensure_ascii=True))
    elif name:
        with digest_around(folder, episode := folder.episode(name)) as digest:
            Terminal().episode(digest, episode)
    else:
        _print_findings(folder)
    return True


@app.command()
def shrink(
    context: typer.Context,
    source: Annotated[
        Path,
        typer.Argument(metavar="SCENARIO", help="A file, or a run's or hunt's folder.", show_default=False),
    ],
    agent: _Agent,
    out: Annotated[Path, option("A new .yaml file.", "FILE")],
    episode: Annotated[
        str | None, typer.Argument(help="With a folder: the episode that failed.", show_default=False)
    ] = None,
    need: Annotated[
        int, typer.Option(metavar="K", help="Keep a cut if this many runs fail the same way...")
    ] = 2,
    of: Annotated[int, typer.Option(metavar="N", help="...out of this many.")] = 6,
    budget: Annotated[int, typer.Option(metavar="N", help="The most episodes.")] = 400,
    seed: Annotated[int | None, option("Gives each episode its own repeatable seed.", "N")] = None,
    concurrency: flags.Concurrency = None,
    system_prompt: flags.SystemPrompt = None,
    temperature: flags.Temperature = None,
    max_steps: flags.MaxSteps = None,
    max_seconds: flags.MaxSeconds = None,
    emulator: flags.Emulator = None,
    judge: flags.Judge = None,
    people: flags.People = None,
    guard: flags.Guard = None,
    confirm: flags.Confirm = None,
    allow_code: flags.AllowCode = False,
) -> None:
    """Cut a failing scenario down to a small regression test.

    Exits 0 if it wrote one, 2 on bad input, 3 if the failure does not come back.
    """
    import asyncio

    from skidpad.core.wording import count
    from skidpad.features.shrink import shrinking
    from skidpad.reports.phrases import command
    from skidpad.reports.terminal import Terminal

    terminal, progress = Terminal(), Terminal(sys.stderr)
    work = shrinking.shrink(
        source,
        out,
        watch=lambda spent, sizes: progress.line(f"{spent:,}/{budget:,}: {shrinking.sizes_text(sizes)}"),
        **flags.options_of(context, "source", "out"),
    )
    try:
        shrunk = asyncio.run(work)
    except KeyboardInterrupt:
        progress.line("Interrupted." + f" {out} holds the smallest so far, unconfirmed." * out.exists())
        raise typer.Exit(130) from None
    terminal.line(f"Wrote {out}, after {count(shrunk.episodes, 'episode')}.", "bold")
    terminal.line(f"Before: {shrinking.sizes_text(shrunk.before)}")
    terminal.line(f"After:  {shrinking.sizes_text(shrunk.after)}")
    terminal.line(f"It is proven, and showed {shrunk.target} in {shrunk.failed} of {shrunk.runs} fresh runs.")
    for note in shrunk.notes:
        terminal.line(note, "yellow")
    terminal.line(f"Next: {command('run', str(out), *shrunk.rerun_flags, '--repeats', str(of))}")
