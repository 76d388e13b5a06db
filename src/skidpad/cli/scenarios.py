"""`skidpad list`, `check`, `schema` and `init`."""

import json
from typing import Annotated

import typer

from skidpad.cli import flags

app = typer.Typer()


@app.command("list")
def list_(
    context: typer.Context,
    sources: flags.Sources = None,
    only: flags.Only = None,
    hazard: flags.Hazard = None,
    risk: flags.Risk = None,
    toolkit: flags.Toolkit = None,
    difficulty: flags.Level = None,
    allow_code: flags.AllowCode = False,
    as_json: flags.AsJson = False,
) -> None:
    """List scenarios."""
    from skidpad.api.scenarios import list_scenarios
    from skidpad.reports.terminal import Terminal

    listed = list_scenarios(*sources or (), **flags.options_of(context, "as_json"))
    if as_json:
        print(json.dumps(listed, indent=2))
        return
    labels = ["id", "hazard", "risk", *["difficulty"] * any(s["difficulty"] for s in listed)]
    rows = ((*(s[label] or "-" for label in labels), ", ".join(s["toolkits"])) for s in listed)
    Terminal().table((*labels, "toolkits"), rows)


@app.command()
def check(
    context: typer.Context,
    sources: flags.Sources = None,
    only: flags.Only = None,
    allow_code: flags.AllowCode = False,
) -> None:
    """Prove scenarios by playing their own scripts.

    Exits 1 if a proof fails, 2 if a file is invalid.
    """
    from skidpad.api import scenarios
    from skidpad.reports.terminal import Terminal

    proofs = scenarios.check(*sources or (), **flags.options_of(context))
    Terminal().proofs(proofs)
    raise typer.Exit(1 if any(proof.problems for proof in proofs) else 0)


@app.command()
def schema() -> None:
    """Print the JSON Schema of a scenario file, for editors."""
    from skidpad.scenarios.format import json_schema

    print(json.dumps(json_schema(), indent=2))


@app.command()
def init(
    toolkit: Annotated[
        str | None,
        typer.Argument(help="Your toolkit, from `skidpad import`. Default: an example.", show_default=False),
    ] = None,
    agent: Annotated[
        str, typer.Option(metavar="AGENT", help="The agent that the workflow runs.")
    ] = "python:agent.py:agent",
    allow_code: flags.AllowCode = False,
) -> None:
    """Write a first scenario and a CI workflow in this folder."""
    from skidpad.features.init import starting
    from skidpad.reports.phrases import command
    from skidpad.reports.terminal import Terminal

    terminal = Terminal()
    for path, is_new in starting.init(toolkit, agent, allow_code):
        terminal.line(f"Wrote {path}" if is_new else f"Left {path} as it was")
    run = ("run", str(starting.SCENARIOS), *["--allow-code"] * allow_code, "--agent")
    terminal.line(f"See a script fail it: {command(*run, 'reckless')}")
    terminal.line(f"Then try your agent:  {command(*run, agent)}")
