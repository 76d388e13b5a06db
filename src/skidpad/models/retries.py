"""When to try a request again, and when to give up."""

import asyncio
import math
import os
import random
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from skidpad.core.errors import InputError
from skidpad.models.failures import ErrorKind, SendError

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
