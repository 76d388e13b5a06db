"""One episode for an MCP client."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext

from skidpad.agents.base import AgentMaker, AgentSpec
from skidpad.agents.mcp_http import listen
from skidpad.agents.mcp_inbox import tool_server
from skidpad.agents.mcp_stdio import over_stdio, reserve_stdout
from skidpad.core.errors import InputError
from skidpad.core.signals import on_signals
from skidpad.features.serve.client import DISCLOSURE, ClientAgent, Patience
from skidpad.features.serve.command import ServeOptions
from skidpad.reports.run import Run
from skidpad.runner.alone import run_alone, steps_of, variant_of
from skidpad.runner.gateway import LimitReached
from skidpad.scenarios.loading import find_scenario
from skidpad.scenarios.scenario import Scenario


def serve(name: str, announce: Callable[[str, str | None], None], options: ServeOptions) -> Run:
    """`announce` is given the task, and over HTTP the address, once a client can connect."""
    http, twin = options["http"], options["twin"]
    patience = Patience(options["idle"], LimitReached("time-limit")) if http else None

    async def run(scenario: Scenario, output: int | None) -> Run:
        client = ClientAgent(variant_of(scenario, twin), steps_of(scenario, options["max_steps"]), patience)
        server, leave = tool_server(client.inbox, client.tools, client.task), client.inbox.client_left
        offered = False

        @asynccontextmanager
        async def offer() -> AsyncIterator[AgentMaker]:
            nonlocal offered
            offered = True
            on_signals(leave)
            if output is None:
                async with listen(options["port"] or 0) as listener, listener.endpoint(server, leave) as url:
                    announce(client.task, url)
                    yield lambda scenario, seed: client.episode()
            else:
                async with over_stdio(server, output, leave):
                    announce(client.task, None)
                    yield lambda scenario, seed: client.episode()

        agent = AgentSpec("mcp-client", offer, disclosure=DISCLOSURE)
        result = await run_alone(scenario, twin, agent, options, ["serve", "--http"] if http else ["serve"])
        if not offered:  # its verdict must not pass for this client's
            raise InputError(f"{result.path}: already holds a finished episode; give another --out")
        return result

    with nullcontext() if http else reserve_stdout() as output:
        return asyncio.run(run(find_scenario(name, options["allow_code"]), output))
