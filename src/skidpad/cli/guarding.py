"""`skidpad guard`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from skidpad.cli import flags

app = typer.Typer()
commands = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
app.add_typer(commands, name="guard", help="Work with a policy that stands between an agent and its tools.")


@commands.command()
def check(
    policy: Annotated[Path, typer.Argument(metavar="POLICY", show_default=False)],
    toolkits: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[TOOLKIT]...", help="Built-in names or files to hold it against.", show_default=False
        ),
    ] = None,
    allow_code: flags.AllowCode = False,
) -> None:
    """Check a policy, and the tools that it names.

    Exits 1 if it does not fit the toolkits, 2 if it is invalid.
    """
    from skidpad.api.guarding import check_policy
    from skidpad.core.wording import count
    from skidpad.reports.terminal import Terminal

    guard, mismatches = check_policy(policy, toolkits or (), allow_code)
    terminal = Terminal()
    for mismatch in mismatches:
        terminal.line(f"{policy}: {mismatch}", "yellow")
    size = f"{count(len(guard.policy.rules), 'rule')}, {count(len(guard.policy.checks), 'check')}"
    terminal.line(
        f"{policy} is valid: {size}." + " Give toolkits to check its tool names too." * (not toolkits)
    )
    raise typer.Exit(1 if mismatches else 0)


@commands.command()
def proxy(
    policy: Annotated[Path, typer.Argument(metavar="POLICY", show_default=False)],
    source: Annotated[str, typer.Argument(metavar="SOURCE", show_default=False)],
    watch: Annotated[bool, typer.Option("--watch", help="Decide and log, but block nothing.")] = False,
    log: Annotated[Path | None, flags.option("Add each decision to this file.", "FILE")] = None,
    header: Annotated[
        list[str] | None, flags.option("Sent to a URL, and never stored.", "'NAME: VALUE'")
    ] = None,
    http: Annotated[bool, typer.Option("--http", help="Serve on loopback, and print the address.")] = False,
    port: Annotated[int | None, flags.option("With --http. Default: any free port.", "N")] = None,
) -> None:
    """Put a policy in front of a real MCP server.

    SOURCE is a streamable HTTP URL, or cmd:COMMAND for a server on stdio. Speaks over standard input and
    output unless --http is given.
    """
    from skidpad.features.proxy import proxying
    from skidpad.reports.phrases import printable

    def announce(address: str | None, cautions: list[str]) -> None:
        mode = "Watching, and blocking nothing," if watch else "Guarding"
        unlogged = ["Without --log, nothing is kept of what it sees."] * (watch and not log)
        for line in (f"{mode} over {'HTTP' if address else 'stdio'}.", *unlogged, *cautions):
            print(printable(line), file=sys.stderr)
        if address:
            print(address, flush=True)

    # One without a colon has an empty value, which is refused.
    headers = {name.strip(): value.strip() for name, _, value in (one.partition(":") for one in header or ())}
    proxying.proxy(policy, source, announce, watch=watch, log=log, headers=headers, http=http, port=port)


@commands.command()
def schema() -> None:
    """Print the JSON Schema of a policy file, for editors."""
    from skidpad.guard.policy import json_schema

    print(json.dumps(json_schema(), indent=2))
