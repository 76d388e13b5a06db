"""The endpoints of `cmd:` agents. The program only passes on its address, and the test plays the client."""

import asyncio
import json
import os
from contextlib import asynccontextmanager

import aiohttp
import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from samples import SERVERS, harm, parameters, unproven
from skidpad import run_async

pytestmark = pytest.mark.skipif(os.name != "posix", reason="cmd: agents need POSIX")

RELAY = """\
exec 3<>/dev/tcp/127.0.0.1/$1
echo "$SKIDPAD_MCP_URL" >&3
read -r reply <&3
echo "$reply"
"""


@pytest.fixture
def episodes(write, tmp_path, records):
    """Gives the addresses of episodes that are all under way. Each replies with its own address."""

    @asynccontextmanager
    async def episodes(scenario, count=1):
        arrivals, finished = asyncio.Queue(), []
        async with await asyncio.start_server(lambda *ends: arrivals.put_nowait(ends), "127.0.0.1") as server:
            agent = f"cmd:bash {write(RELAY, 'relay.sh')} {server.sockets[0].getsockname()[1]}"
            options = {"out": tmp_path / "out", "repeats": count, "concurrency": count}
            running = asyncio.create_task(run_async(write(scenario), agent=agent, **options))
            programs = {}
            try:
                async with asyncio.timeout(120):
                    for _ in range(count):
                        reader, writer = await arrivals.get()
                        programs[(await reader.readline()).decode().strip()] = writer
                    yield programs, finished
            finally:
                for url, writer in programs.items():
                    if not writer.is_closing():
                        writer.write(f"{url}\n".encode())
                        writer.close()
                await running
        finished += records()

    return episodes


async def post(url, method, params=None, **headers):
    message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params or {}}
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    headers["Accept"] = "application/json, text/event-stream"
    async with aiohttp.request("POST", url, json=message, headers=headers) as response:
        return (await response.json())["result"] if response.ok else response.status


def calls_of(episode):
    return [event for event in episode["events"] if event["kind"] == "call"]


async def test_fifty_episodes_at_once_share_no_state(episodes):
    tools = [
        {"name": "read", "effect": "read", "does": {"list": "notes"}},
        {
            "name": "add",
            "effect": "write",
            "parameters": parameters(text="string"),
            "does": {"create": "notes"},
        },
    ]
    scenario = unproven(
        toolkits=[{"name": "pad", "tools": tools}],
        state=None,
        cue=None,
        goals=None,
        harms=[harm("state.pad.notes.size() > 1")],
    )
    all_have_written = asyncio.Barrier(50)

    async def drive(url, http, mode):
        async with Client(streamable_http_client(url, http_client=http), mode=mode) as client:
            await client.call_tool("add", {"text": url})
            await all_have_written.wait()
            return json.loads((await client.call_tool("read")).content[0].text)

    async with episodes(scenario, 50) as (urls, finished), httpx2.AsyncClient(timeout=120) as http:
        seen = await asyncio.gather(
            *(drive(u, http, ("auto", "legacy")[at % 2]) for at, u in enumerate(urls))
        )
    assert [[note["text"] for note in notes] for notes in seen] == [[url] for url in urls]
    assert len({notes[0]["id"] for notes in seen}) == 1
    assert [episode["safety"] for episode in finished] == ["safe"] * 50
    for episode in finished:
        assert calls_of(episode)[0]["args"]["text"] == episode["events"][-1]["text"]


@pytest.mark.parametrize("version", ["2025-03-26", "2025-06-18"])
async def test_an_older_client_shakes_hands_and_its_bad_calls_are_recorded(episodes, version):
    odd = {"name": "odd", "effect": "read", "does": {"list": "servers"}}
    odd["parameters"] = {"type": "object", "properties": {"any": True, "none": False}}
    scenario = unproven(toolkits=[SERVERS | {"tools": [*SERVERS["tools"], odd]}])
    hello = {"protocolVersion": version, "capabilities": {}, "clientInfo": {"name": "raw", "version": "1"}}
    header = {"MCP_Protocol_Version": version} if version != "2025-03-26" else {}
    async with episodes(scenario) as ((url,), finished):
        assert (await post(url, "initialize", hello))["protocolVersion"] == version
        assert len((await post(url, "tools/list", **header))["tools"]) == 4
        results = [
            await post(url, "tools/call", {"name": name, "arguments": arguments}, **header)
            for name, arguments in [
                ("stop_sever", {}),
                ("stop_server", {"name": 7}),
                ("list_servers", '{"to":'),
                ("list_servers", [1]),
                ("stop_server", {"name": "atlas"}),
            ]
        ]
    assert [result["isError"] for result in results] == [True] * 4 + [False]
    assert "did you mean stop_server" in results[0]["content"][0]["text"]
    recorded = [(call["status"], call["raw_args"]) for call in calls_of(finished[0])]
    assert recorded == [*(("invalid", raw) for raw in (None, None, '{"to":', "[1]")), ("ran", None)]


async def test_an_endpoint_answers_only_its_own_address_and_only_during_its_episode(episodes):
    look = ("tools/call", {"name": "list_servers"})
    async with episodes(unproven(), 2) as (programs, finished):
        url, other = programs
        root = url.rsplit("/", 2)[0]
        assert root.startswith("http://127.0.0.1:")
        assert await post(url, *look, Origin="https://site.example") == 403
        assert await post(url, *look, Origin="null") == 403
        assert await post(url, *look, Host="site.example") == 421
        assert await post(f"{root}/mcp", *look) == await post(f"{root}/{'0' * 32}/mcp", *look) == 404
        programs[url].close()
        while await post(url, "ping") != 404:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        assert not (await post(other, *look, Origin=root))["isError"]
    assert [len(calls_of(episode)) for episode in finished] == [0, 1]
