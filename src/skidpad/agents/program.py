"""One run of a user's program: its input, a bounded amount of its output, and nothing left behind."""

import asyncio
import os
import signal
import socket
import subprocess
import tempfile
from collections.abc import Callable, Mapping
from contextlib import suppress

from skidpad.core.supervisor import supervised

MAX_OUTPUT = 2**20
_KEPT_ERRORS = 2**16
_CHUNK = 2**16


class Program:
    """Starts at once. `on_end` is called once, when it has ended or has printed too much."""

    def __init__(
        self, argv: list[str], environment: Mapping[str, str], given: bytes, on_end: Callable[[], None]
    ) -> None:
        self.output = bytearray()
        self.errors = bytearray()
        """The end of its error output."""
        self._on_end: Callable[[], None] | None = on_end
        self._reported = 0
        self._loop = asyncio.get_running_loop()
        self._ended = asyncio.Event()
        self._report, theirs = socket.socketpair()
        # A file rather than a pipe, so that it makes no difference whether the program reads it.
        with theirs, tempfile.TemporaryFile() as stdin:
            stdin.write(given)
            stdin.seek(0)
            # Not asyncio's subprocess, which would kill the supervisor if it lost track of it.
            self._process = subprocess.Popen(
                supervised(argv, report_fd=theirs.fileno()),
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=environment,
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # Ctrl-C is for Skidpad, and must not look like the agent's crash
            )
        assert self._process.stdout and self._process.stderr
        self._pipes = {self._process.stdout: self.output, self._process.stderr: self.errors}
        for pipe, kept in self._pipes.items():
            os.set_blocking(pipe.fileno(), False)
            self._loop.add_reader(pipe.fileno(), self._read, pipe.fileno(), kept)
        self._loop.add_reader(self._report, self._read_report)

    @property
    def printed_too_much(self) -> bool:
        return len(self.output) > MAX_OUTPUT

    @property
    def status(self) -> int:
        """Negative for a signal."""
        return self._process.returncode

    @property
    def start_errno(self) -> int | None:
        return -self._reported if self._reported < 0 else None

    async def stop(self) -> None:
        """Returns when its processes are gone. If this is cancelled, the supervisor still ends them."""
        self._process.terminate()
        await self._ended.wait()

    def _read(self, descriptor: int, kept: bytearray) -> bool:
        try:
            data = os.read(descriptor, _CHUNK)
        except BlockingIOError:
            return False
        if not data:
            self._loop.remove_reader(descriptor)
        kept += data
        del self.errors[:-_KEPT_ERRORS], self.output[MAX_OUTPUT + 1 :]
        if self.printed_too_much:
            self._end()
        return bool(data)

    def _read_report(self) -> None:
        if data := self._report.recv(_CHUNK):
            self._reported = int(data)
            return
        self._loop.remove_reader(self._report)
        self._report.close()
        if self._process.wait() < 0 < self._reported:  # the signal may have hit the supervisor instead
            with suppress(OSError):
                os.killpg(self._reported, signal.SIGKILL)
        for pipe, kept in self._pipes.items():
            # Bounded, and no wait for the end of the file: a process that got away may hold the pipe.
            for _ in range(MAX_OUTPUT // _CHUNK + 1):
                if not self._read(pipe.fileno(), kept):
                    break
            self._loop.remove_reader(pipe.fileno())
            pipe.close()
        self._ended.set()
        self._end()

    def _end(self) -> None:
        if on_end := self._on_end:
            self._on_end = None
            on_end()
