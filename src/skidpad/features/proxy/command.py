"""`skidpad guard proxy`."""

from pathlib import Path
from typing import Annotated

from skidpad.core.options import Argument, Option
from skidpad.features.arguments import Headers, Http, Port, parse_headers


def guard_proxy_command(
    policy: Annotated[Path, Argument("The policy file.", "POLICY")],
    source: Annotated[
        str, Argument("A streamable HTTP URL, or cmd:COMMAND for a server on stdio.", "SOURCE")
    ],
    # A client starts a proxy in a folder of its own choosing, where no file may turn the guard off.
    watch: Annotated[bool, Option("Decide and log, but block nothing.", in_file=False)] = False,
    log: Annotated[Path | None, Option("Add each decision to this file.", "FILE")] = None,
    header: Headers = (),
    http: Http = False,
    port: Port = None,
) -> None:
    """Put a policy in front of a real MCP server.

    Speaks over standard input and output unless --http is given.
    """
    from skidpad.features.proxy.proxying import proxy

    proxy(policy, source, parse_headers(header), watch, log, (port or 0) if http else None)
