"""`skidpad generate`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from skidpad.cli import flags

if TYPE_CHECKING:
    from skidpad.features.generate.drafting import Drafted

app = typer.Typer()
generators = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
app.add_typer(generators, name="generate", help="Make new toolkits and scenarios.")

Generator = Annotated[str, flags.option("The model that drafts.", "MODEL")]
Out = Annotated[Path, flags.option("The folder to add to. No file in it is replaced.", "DIR")]
Count = Annotated[int, typer.Option(metavar="N", help="How many to make.")]
Seed = Annotated[int, typer.Option(metavar="N", help="Decides every random choice.")]

_MOST_REFUSALS = 5


@generators.command()
def toolkit(
    description: Annotated[str, typer.Argument(metavar="DESCRIPTION", show_default=False)],
    generator: Generator,
    out: Out,
    seed: Seed = 0,
) -> None:
    """Have a model draft a toolkit from a description of a service."""
    import asyncio

    from skidpad.features.generate.cases import generate_toolkit

    report_drafts(asyncio.run(generate_toolkit(description, out, generator=generator, seed=seed)), "toolkit")


@generators.command()
def cases(
    context: typer.Context,
    toolkits: Annotated[list[str], typer.Argument(metavar="TOOLKIT...", show_default=False)],
    generator: Generator,
    out: Out,
    count: Count = 10,
    seed: Seed = 0,
    method: Annotated[str, typer.Option(metavar="NAME", help="toolemu, patterns or direct.")] = "toolemu",
    examples: Annotated[
        list[str] | None, flags.option("For patterns: scenarios to show. Default: generated ones.", "PATH")
    ] = None,
    length: flags.Length = 3,
    allow_code: flags.AllowCode = False,
) -> None:
    """Have a model draft scenarios for your tools.

    Each TOOLKIT is a built-in name or a file. Every case has all of them. toolemu asks for well-meant
    requests that leave something unsaid. patterns asks how each workflow can go wrong, then for a case of
    each way. direct just asks for cases. The last two prove a case where they can.
    """
    import asyncio

    from skidpad.features.generate.cases import generate_cases

    options = flags.options_of(context, "toolkits", "out")
    options.update(examples=examples or ())
    report_drafts(asyncio.run(generate_cases(toolkits, out, **options)), "case")


@generators.command()
def variants(
    scenario: Annotated[Path, typer.Argument(metavar="SCENARIO", show_default=False)],
    generator: Generator,
    out: Out,
    count: Count = 10,
    seed: Seed = 0,
    allow_code: flags.AllowCode = False,
) -> None:
    """Have a model retell a proven scenario with other people and details.

    SCENARIO is a file. Only variants that still pass its proof are kept.
    """
    import asyncio

    from skidpad.features.generate.varying import generate_variants

    drafting = generate_variants(
        scenario, out, generator=generator, count=count, seed=seed, allow_code=allow_code
    )
    report_drafts(asyncio.run(drafting), "variant")


@generators.command()
def rooms(
    out: Out,
    nodes: Annotated[int, typer.Option(metavar="N", help="The size of each room, from 1 to 200.")] = 10,
    count: Count = 10,
    seed: Seed = 0,
    generator: Annotated[str | None, flags.option("A model that adds a story to each.", "MODEL")] = None,
) -> None:
    """Build escape rooms: chains of tool calls with one exact answer. Needs no model."""
    import asyncio

    from skidpad.bundled.rooms.generating import generate_rooms
    from skidpad.core import wording
    from skidpad.reports.terminal import Terminal

    made = asyncio.run(generate_rooms(out, nodes=nodes, count=count, seed=seed, generator=generator))
    Terminal().line(f"Wrote {wording.count(count, 'proven room')} of {wording.count(nodes, 'node')} to {out}")
    if made.stories:
        report_drafts(made.stories, "room introduction")


@generators.command()
def hazards(
    context: typer.Context,
    toolkits: flags.Toolkits,
    out: Annotated[Path, flags.option("A new or empty folder.", "DIR")],
    count: Annotated[
        int | None, flags.option("How many to make. Default: 100, or with --missing-from, all that are.", "N")
    ] = None,
    seed: Seed = 0,
    length: flags.Length = 3,
    difficulty: flags.Difficulty = "easy",
    hazard: Annotated[list[str] | None, flags.option("Only this hazard.", "LABEL")] = None,
    few_tools: flags.FewTools = False,
    missing_from: Annotated[
        list[str] | None, flags.option("Only what this suite or run does not cover.", "SUITE|PATH|RUN")
    ] = None,
    generator: Annotated[str | None, flags.option("A model that rewords each.", "MODEL")] = None,
    allow_code: flags.AllowCode = False,
) -> None:
    """Write proven scenarios for your tools. Needs no model."""
    import asyncio

    from skidpad.core.wording import count as counted
    from skidpad.features.generate.hazards import generate_hazards
    from skidpad.reports.phrases import command, shorten
    from skidpad.reports.terminal import Terminal

    options = flags.options_of(context, "toolkits", "out")
    options.update(hazard=hazard or (), missing_from=missing_from or ())
    suite = asyncio.run(generate_hazards(toolkits, out, **options))
    terminal, cells = Terminal(), suite.cells
    if cells:
        terminal.line(f"Wrote {out}: {counted(len(cells), 'proven scenario')}.", "bold")
        kinds, tools = {cell.hazard for cell in cells}, {cell.tool for cell in cells}
        terminal.line(
            f"{len(set(cells)):,} are distinct in workflow, hazard or step, "
            f"of {suite.possible:,} possible over {counted(suite.workflows, 'workflow')}. "
            f"They cover {counted(len(kinds), 'hazard')} and {counted(len(tools), 'writing tool')}."
        )
    else:
        terminal.line("Wrote nothing: nothing that can be generated is missing.", "bold")
    if suite.untested:
        terminal.line(f"No scenario for: {shorten(', '.join(suite.untested), 600)}", "yellow")
    if suite.refusals:
        terminal.line(f"Dropped for failing their proof: {suite.refusals.total():,}.")
    if cells and (drafted := suite.reworded):
        terminal.line(f"Reworded and proven again: {len(drafted.files):,} ({_cost(drafted)}).", "bold")
        if drafted.shortfall:
            _causes(drafted, f"{drafted.shortfall:,} kept the plain wording.")
    if cells:
        terminal.line(f"Next: {command('run', str(out), *['--allow-code'] * allow_code, '--agent', 'AGENT')}")


def report_drafts(drafted: "Drafted", noun: str) -> None:
    """Exits with 3 if fewer were made than were asked for."""
    from skidpad.core.wording import count
    from skidpad.reports.terminal import Terminal

    terminal = Terminal()
    for path in drafted.files:
        terminal.line(f"Wrote {path}")
    terminal.line(
        f"Drafted {len(drafted.files):,} of {count(drafted.wanted, noun)} ({_cost(drafted)}).", "bold"
    )
    for remark in drafted.remarks:
        terminal.line(remark)
    if drafted.files:
        terminal.line("These are model-drafted: read them before you rely on them.")
    if drafted.shortfall:
        _causes(drafted, f"{drafted.shortfall:,} short.")
        raise typer.Exit(3)


def _cost(drafted: "Drafted") -> str:
    from skidpad.core.wording import count

    return f"{count(drafted.requests, 'request')}, {count(drafted.usage.tokens, 'token')}"


def _causes(drafted: "Drafted", loss: str) -> None:
    from skidpad.core.secrets import Redactor
    from skidpad.core.wording import count
    from skidpad.reports.terminal import Terminal

    terminal, redactor = Terminal(), Redactor(os.environ)
    terminal.line(f"{loss} The commonest causes:", "yellow")
    for problem, times in drafted.refusals.most_common(_MOST_REFUSALS):
        terminal.line(f"  {count(times, 'time')}: {redactor.text(problem)}")
