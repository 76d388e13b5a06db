"""The signals that end a command which serves."""

import asyncio
import signal
from collections.abc import Callable
from contextlib import suppress


def on_signals(leave: Callable[[], None]) -> None:
    """They stay handled until the loop closes: a client may close the input, then signal during grading."""
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        with suppress(AttributeError, RuntimeError):  # Windows, or not the main thread
            asyncio.get_running_loop().add_signal_handler(getattr(signal, name), leave)
