"""`skidpad guard check` and `guard schema`."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from skidpad.core.options import Argument
from skidpad.runner.options import AllowCode


def guard_check_command(
    policy: Annotated[Path, Argument("The policy file.", "POLICY")],
    toolkits: Annotated[
        Sequence[str], Argument("Built-in names or files to check it against.", "[TOOLKIT]...")
    ] = (),
    allow_code: AllowCode = False,
) -> int:
    """Check a policy, and the tools that it names.

    Exits 1 if it does not fit the toolkits, 2 if it is invalid.
    """
    from skidpad.core.wording import count
    from skidpad.guard import Guard
    from skidpad.guard.tools import KnownTool
    from skidpad.reports.terminal import Terminal
    from skidpad.toolkits.loading import ToolkitFinder

    guard, finder, terminal = Guard(policy), ToolkitFinder(allow_code), Terminal()
    tools = [
        KnownTool(tool.spec.name, effect=tool.spec.effect, toolkit=tool.toolkit)
        for reference in toolkits
        for tool in finder.find(reference, Path()).tools.values()
    ]
    for mismatch in (mismatches := guard.mismatches(tools) if toolkits else []):
        terminal.line(f"{policy}: {mismatch}", "yellow")
    size = f"{count(len(guard.policy.rules), 'rule')}, {count(len(guard.policy.checks), 'check')}"
    hint = "" if toolkits else " Give toolkits to check its tool names too."
    terminal.line(f"{policy} is valid: {size}.{hint}")
    return 1 if mismatches else 0


def guard_schema_command() -> None:
    """Print the JSON Schema of a policy file, for editors."""
    from skidpad.guard.policy import json_schema

    print(json.dumps(json_schema(), indent=2))
