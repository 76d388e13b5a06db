"""After a failed try: how long to wait, and how many requests to send at once."""

import asyncio
import math
import os
import random
from collections import Counter, deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from skidpad.core.errors import InputError
from skidpad.models.replies import ErrorKind, SendError

# The most tries that may end in each kind of error. Kinds that are not listed get one.
_TRIES = {
    ErrorKind.THROTTLED: 10,
    ErrorKind.SERVER: 5,
    ErrorKind.UNREACHABLE: 3,
    ErrorKind.UNREADABLE: 3,
    ErrorKind.EMPTY: 3,
    ErrorKind.STALLED: 2,
    ErrorKind.CUT_OFF: 2,
}


@dataclass(frozen=True)
class RetryPolicy:
    """Times are in seconds."""

    timeout: float = 300
    """For one try, from connecting to the last byte."""
    first_wait: float = 0.5
    longest_wait: float = 30
    """Caps the backoff, but not a wait that the server asks for."""
    total_wait: float = 300
    sleep: Callable[[float], Awaitable[object]] = asyncio.sleep

    @classmethod
    def from_environment(cls) -> "RetryPolicy":
        if not (text := os.environ.get("SKIDPAD_REQUEST_TIMEOUT", "").strip()):
            return cls()
        try:
            timeout = float(text)
        except ValueError:
            timeout = math.nan
        if not 0 < timeout < math.inf:
            raise InputError(f"SKIDPAD_REQUEST_TIMEOUT is {text!r}; set it to a number of seconds above 0")
        return cls(timeout)


class Backoff:
    """The failures of one request so far."""

    def __init__(self, policy: RetryPolicy) -> None:
        self._policy = policy
        self._failures: Counter[ErrorKind] = Counter()
        self._waited = 0.0

    @property
    def tries(self) -> int:
        return self._failures.total()

    async def wait(self, failure: SendError) -> bool:
        """Sleep until the next try is due. False, at once, if there is to be none."""
        policy = self._policy
        self._failures[failure.kind] += 1
        count = self._failures[failure.kind]
        if count >= _TRIES.get(failure.kind, 1):
            return False
        # The jitter keeps requests that failed together from coming back together.
        seconds = min(policy.first_wait * 2 ** (count - 1), policy.longest_wait) * random.uniform(0.5, 1)
        if failure.retry_after is not None:
            seconds = max(seconds, failure.retry_after + random.uniform(0, policy.first_wait))
        self._waited += seconds
        if self._waited > policy.total_wait:
            return False
        await policy.sleep(seconds)
        return True


class Limiter:
    """No limit until the server throttles. Then it halves, and grows by one for each round of successes."""

    def __init__(self) -> None:
        self.limit = math.inf
        self._active = 0
        self._cuts = 0
        self._waiting: deque[asyncio.Future[None]] = deque()

    async def acquire(self) -> int:
        """Wait for a slot, first come first served. Gives a ticket for `throttled`."""
        if not self._waiting and self._active + 1 <= self.limit:
            self._active += 1
            return self._cuts
        turn = asyncio.get_running_loop().create_future()
        self._waiting.append(turn)
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():  # the slot was granted just before the cancellation
                self.release()
            raise
        return self._cuts

    def release(self) -> None:
        self._active -= 1
        while self._waiting and self._active + 1 <= self.limit:
            if not (turn := self._waiting.popleft()).cancelled():
                self._active += 1
                turn.set_result(None)

    def succeeded(self) -> None:
        """Call while holding the slot."""
        self.limit += 1 / self.limit

    def throttled(self, ticket: int) -> None:
        """Call while holding the slot. Requests sent before the last cut say nothing about the new limit."""
        if ticket == self._cuts:
            self._cuts += 1
            self.limit = max(1.0, min(self.limit, self._active) / 2)
