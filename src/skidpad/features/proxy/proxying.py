"""Putting a guard in front of a real MCP server."""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from mcp.server.lowlevel import Server

from skidpad.agents.mcp_stdio import over_stdio, reserve_stdout
from skidpad.core.errors import SkidpadError
from skidpad.core.signals import on_signals
from skidpad.features.importers.tools.mcp_server import quiet_sdk
from skidpad.features.importers.tools.sources import Source
from skidpad.features.proxy.relay import Proxied, Relay
from skidpad.features.proxy.sessions import over_http
from skidpad.features.proxy.upstream import connector
from skidpad.guard import Guard
from skidpad.guard.policy import Policy, call_rule


def proxy(
    policy: Path,
    source: str,
    announce: Callable[[str | None, list[str]], None],
    *,
    watch: bool = False,
    log: Path | None = None,
    headers: Mapping[str, str] | None = None,
    http: bool = False,
    port: int | None = None,
) -> None:
    """Until a signal, or over stdio until either side leaves.

    `announce` is given the address, if there is one, and what the policy cannot do here.
    """
    origin = Source(source, headers or {})
    connect = connector(origin)
    guard = Guard(policy, watch=watch, log=log)
    proxied, cautions = Proxied(guard, connect, origin.shown), list(_deaf_rules(guard.policy))

    async def serve(output: int | None) -> None:
        ended = asyncio.Event()
        on_signals(ended.set)
        relaying = _Relaying(proxied, ended.set)
        front = over_http(proxied, port or 0) if output is None else over_stdio(relaying, output, ended.set)
        async with front as address:
            announce(address, cautions)
            await ended.wait()
        if relaying.error:
            raise relaying.error

    with quiet_sdk():
        if http:
            asyncio.run(serve(None))
        else:
            with reserve_stdout() as output:
                asyncio.run(serve(output))


class _Relaying(Server[Any]):
    """A server that answers nothing itself."""

    def __init__(self, proxied: Proxied, on_error: Callable[[], None]) -> None:
        super().__init__("skidpad")
        self.error: SkidpadError | None = None
        self._proxied = proxied
        self._on_error = on_error

    async def run(self, read_stream: Any, write_stream: Any, *_: Any, **__: Any) -> None:
        async with read_stream, write_stream:
            try:
                await Relay(self._proxied).run(read_stream, write_stream.send)
            except SkidpadError as error:
                self.error = error
                self._on_error()  # the SDK would wait for the client to close its end


def _deaf_rules(policy: Policy) -> Iterator[str]:
    for rule in policy.rules:
        if rule.after_stop or (rule.when and "user" in call_rule(rule.when).reads):
            yield f"The rule {rule.name} reads the user's messages, and a proxy hears none."
