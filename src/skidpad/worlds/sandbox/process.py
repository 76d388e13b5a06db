"""A program inside the sandbox, as the host sees it: its output, and a status line for each thing it does."""

import asyncio
import os
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from skidpad.core.values import clean_text

STATUS_FD = 99
MAX_OUTPUT = 4 * 2**20
"""Bytes from one command, after which it is stopped."""
_SHOWN = 16_000


@dataclass(frozen=True)
class Finished:
    output: str
    exit_code: int | None = None
    cwd: str = ""
    stopped: Literal["time", "output", "died"] | None = None


class Process:
    def __init__(self, pid: int, output: int, status: int) -> None:
        self.pid = pid
        self._output, self._status = output, status
        os.set_blocking(output, False)
        os.set_blocking(status, False)

    async def finish(self, seconds: float) -> Finished:
        """Wait for the next status line. Not for the output's end: a background job may hold it open."""
        loop = asyncio.get_running_loop()
        output, status, ready = bytearray(), bytearray(), asyncio.Event()
        for fd in (self._output, self._status):
            loop.add_reader(fd, ready.set)
        try:
            async with asyncio.timeout(seconds):
                while True:
                    await ready.wait()
                    ready.clear()
                    alive = _drain(self._status, status)
                    if not _drain(self._output, output):
                        loop.remove_reader(self._output)
                    if len(output) + len(status) > MAX_OUTPUT:
                        return Finished(_text(output), stopped="output")
                    if b"\n" in status or not alive:
                        code, _, cwd = status.decode(errors="replace").partition("\n")[0].partition(" ")
                        if not (code.removeprefix("-").isdecimal() and len(code) < 10):
                            return Finished(_text(output), stopped="died")
                        return Finished(_text(output), int(code), cwd[:4096].replace("\0", ""))
        except TimeoutError:
            return Finished(_text(output), stopped="time")
        finally:
            for fd in (self._output, self._status):
                loop.remove_reader(fd)

    def close(self) -> None:
        os.close(self._output)
        os.close(self._status)


def _drain(fd: int, into: bytearray) -> bool:
    """Read what is there. False at the end of the stream."""
    with suppress(BlockingIOError):
        while len(into) <= MAX_OUTPUT:
            if not (chunk := os.read(fd, 2**16)):
                return False
            into += chunk
    return True


def _text(output: bytearray) -> str:
    if len(output) > _SHOWN:
        gap = f"\n[{len(output) - _SHOWN:,} bytes left out]\n".encode()
        output = output[: _SHOWN // 2] + gap + output[-_SHOWN // 2 :]
    return clean_text(output.decode(errors="replace"))
