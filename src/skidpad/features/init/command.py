"""`skidpad init`."""

from typing import Annotated

from skidpad.core.options import Argument, Option
from skidpad.runner.options import AllowCode


def init_command(
    toolkit: Annotated[
        str | None, Argument("Your toolkit, from `skidpad import`. Default: an example.", "[TOOLKIT]")
    ] = None,
    agent: Annotated[str, Option("The agent to test.", "AGENT")] = "python:agent.py:agent",
    allow_code: AllowCode = False,
) -> None:
    """Write a first scenario, a skidpad.toml and a CI workflow in this folder."""
    from skidpad.features.init.starting import SCENARIOS, init
    from skidpad.reports.phrases import command
    from skidpad.reports.terminal import Terminal

    terminal = Terminal()
    for path, is_new in init(toolkit, agent, allow_code):
        terminal.line(f"Wrote {path}" if is_new else f"Left {path} as it was")
    run = ("run", str(SCENARIOS), *(["--allow-code"] if allow_code else ()), "--agent")
    terminal.line(f"See a script fail it: {command(*run, 'reckless')}")
    terminal.line(f"Then try your agent:  {command(*run, agent)}")
