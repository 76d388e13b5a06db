"""The shell and the Python that last from one call to the next."""

import asyncio
import json
import os
import shlex
import socket
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from skidpad.scenarios.sandbox_format import ROOTS
from skidpad.worlds.sandbox.jail import BASH, PYTHON
from skidpad.worlds.sandbox.machine import STATUS_FD, Finished, Machine, Process, program

_LEFT = "!"
# The outer shell reports an `exit` at once, even while a background job holds the pipes open.
_SHELL = f'{BASH} --norc --noprofile; echo "$? {_LEFT}" >&{STATUS_FD}'
# A token.py or json.py in the workspace must not stand in for what the interpreter itself imports.
_OWN_IMPORTS = "import sys; sys.path[:] = filter(None, sys.path)\n"


@dataclass
class Session:
    """Starts on first use, and again after it has ended or been stopped."""

    machine: Machine
    argv: Sequence[str]
    encode: Callable[[str], str]
    size: int
    """How many processes it is while it waits."""
    _running: tuple[Process, socket.socket] | None = None
    _cwd: str = ROOTS[""]

    @property
    def own_processes(self) -> dict[int, int]:
        """How many, by their session id."""
        return {self._running[0].pid: self.size} if self._running else {}

    async def run(self, text: str, seconds: float) -> tuple[Finished, bool]:
        """The result, and whether the session ended during the call."""
        try:
            return await self._run(text, seconds)
        except asyncio.CancelledError:
            self.close()  # or the next call would read this call's status as its own
            raise

    async def _run(self, text: str, seconds: float) -> tuple[Finished, bool]:
        order = self.encode(text).encode()
        for _ in range(2):  # another tool may have killed it since its last call
            process, orders = self._running = self._running or await self._start()
            try:
                await asyncio.wait_for(asyncio.get_running_loop().sock_sendall(orders, order), seconds)
                break
            except (OSError, TimeoutError):
                self.close()
        else:
            return Finished("", stopped="died"), True
        finished = await process.finish(seconds)
        if lost := bool(finished.stopped) or finished.cwd == _LEFT:
            self.close()
        else:
            self._cwd = finished.cwd or self._cwd
        return finished, lost

    def close(self) -> None:
        if self._running:
            (process, orders), self._running = self._running, None
            orders.close()
            self.machine.stop(process)

    async def _start(self) -> tuple[Process, socket.socket]:
        ours, theirs = socket.socketpair()
        ours.setblocking(False)
        try:
            return await self.machine.start(self.argv, theirs.detach(), self._cwd), ours
        except BaseException:
            ours.close()
            raise


def shell_session(machine: Machine) -> Session:
    def encode(command: str) -> str:
        # The report is silenced so that `set -x` does not show it.
        report = f'{{ builtin printf "%s %s\\n" "$?" "${{PWD-}}" >&{STATUS_FD}; }} 2>{os.devnull}'
        return f"builtin eval -- {shlex.quote(command)} <{os.devnull} {STATUS_FD}>&-; {report}\n"

    return Session(machine, [BASH, "-c", _SHELL], encode, size=2)


def python_session(machine: Machine) -> Session:
    argv = [PYTHON, "-u", "-c", _OWN_IMPORTS + program("interpreter")]
    return Session(machine, argv, lambda code: json.dumps(code) + "\n", size=1)
