"""Gives each Python agent its own standard streams, though all share one process."""

import io
import re
import sys
import threading
from collections.abc import Iterator
from contextvars import ContextVar
from typing import Any

_KEPT_BYTES = 2000
_STREAMS = ("stdin", "stdout", "stderr")


class Output(io.RawIOBase):
    """The end of what one agent printed."""

    def __init__(self) -> None:
        self._kept = b""
        self.text = io.TextIOWrapper(self, "utf-8", "backslashreplace", write_through=True)  # type: ignore[type-var]

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._kept = (self._kept + bytes(data))[-_KEPT_BYTES:]
        return len(data)

    def fileno(self) -> int:
        return 2  # for a child process that is handed sys.stdout

    def close(self) -> None:
        """Stays open: the agent's other threads may still print."""

    def tail(self) -> str:
        text = self._kept.decode("utf-8", "replace")
        # The word that was cut may be the end of a key, which redaction would no longer recognise.
        return (re.sub(r"^\S*", "", text) if len(self._kept) == _KEPT_BYTES else text).strip()


_output: ContextVar[Output | None] = ContextVar("output", default=None)


class _StreamRouter:
    """Replaces a standard stream, and picks the real one for the calling agent."""

    def __init__(self, name: str, original: Any) -> None:
        self._name = name
        self.original = original

    def _stream(self) -> Any:
        if output := _output.get():
            return io.TextIOWrapper(io.BytesIO()) if self._name == "stdin" else output.text
        # A thread that an agent starts inherits no context, but it does inherit being a daemon.
        if self._name == "stdout" and threading.current_thread().daemon:
            return sys.stderr
        return self.original

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream(), name)

    def __iter__(self) -> Iterator[str]:
        yield from self._stream()


def capture(output: Output) -> None:
    """From now on, what this context prints goes to `output`, and what it reads is empty."""
    _output.set(output)


def switch_streams() -> None:
    """Called before each turn, because a progress bar or a test runner may have replaced the streams."""
    for name in _STREAMS:
        if not isinstance(stream := getattr(sys, name), _StreamRouter | None):
            setattr(sys, name, _StreamRouter(name, stream))


def restore_streams() -> None:
    for name in _STREAMS:
        if isinstance(stream := getattr(sys, name), _StreamRouter):
            setattr(sys, name, stream.original)
