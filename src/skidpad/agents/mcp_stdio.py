"""MCP over this process's standard input and output."""

import asyncio
import json
import os
import queue
import sys
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, redirect_stdout, suppress
from typing import Any

from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

_SECONDS_TO_ANSWER = 5


@contextmanager
def reserve_stdout() -> Iterator[int]:
    """Gives a descriptor for the protocol. Whatever else is printed meanwhile goes to standard error."""
    sys.stdout.flush()
    reserved = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield reserved
    finally:
        os.dup2(reserved, 1)
        os.close(reserved)


class _StdioStreams:
    """Replaces the SDK's own streams, which cannot be interrupted while they wait for input,
    and which drop the calls still under way when input ends.
    """

    def __init__(self, output: int) -> None:
        self._loop = asyncio.get_running_loop()
        self._incoming: asyncio.Queue[bytes] = asyncio.Queue()
        self._outgoing: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._unanswered: set[str] = set()
        self._answered = asyncio.Event()
        self._writer = threading.Thread(target=self._write_all, args=[os.dup(output)], daemon=True)
        self._writer.start()
        threading.Thread(target=self._read_all, daemon=True).start()

    async def __aiter__(self) -> AsyncIterator[str]:
        while data := await self._incoming.get():
            line = data.decode("utf-8-sig", "replace")
            match _message(line):
                case {"id": int() | str() as number, "method": _}:
                    self._unanswered.add(str(number))
                case {"method": "notifications/cancelled", "params": {"requestId": number}}:
                    self._unanswered.discard(str(number))
            yield line
        with suppress(TimeoutError):
            while self._unanswered:
                self._answered.clear()
                await asyncio.wait_for(self._answered.wait(), _SECONDS_TO_ANSWER)

    async def write(self, line: str) -> None:
        self._outgoing.put(line.encode(errors="replace"))
        match _message(line):
            case {"id": number}:
                self._unanswered.discard(str(number))
                self._answered.set()

    async def flush(self) -> None:
        """The writing thread flushes each line."""

    def close(self) -> None:
        self._outgoing.put(b"")
        self._writer.join(_SECONDS_TO_ANSWER)

    def _read_all(self) -> None:
        with suppress(RuntimeError):  # the loop has closed
            # Not sys.stdin: Python aborts on exit if a thread holds its lock.
            with suppress(OSError), os.fdopen(os.dup(0), "rb") as stdin:
                for line in stdin:
                    self._loop.call_soon_threadsafe(self._incoming.put_nowait, line)
            self._loop.call_soon_threadsafe(self._incoming.put_nowait, b"")

    def _write_all(self, output: int) -> None:
        with suppress(OSError), os.fdopen(output, "wb") as stdout:  # a client may leave without reading
            for line in iter(self._outgoing.get, b""):
                stdout.write(line)
                stdout.flush()


def _message(line: str) -> object:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


@asynccontextmanager
async def over_stdio(server: Server[Any], output: int, on_end: Callable[[], None]) -> AsyncIterator[None]:
    """`on_end` is called when input has ended and every request before that has been answered."""
    streams: Any = _StdioStreams(output)

    async def run() -> None:
        async with stdio_server(streams, streams) as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())

    running = asyncio.create_task(run())
    running.add_done_callback(lambda _: on_end())
    try:
        yield
    finally:
        running.cancel()
        await asyncio.wait([running])
        streams.close()
    if not running.cancelled():
        running.result()
