"""After a failed try: how long to wait, how many requests to send at once, and what to change in them."""

import asyncio
import math
import os
import random
import re
from collections import Counter, deque
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, replace
from enum import Enum

from skidpad.core.chat import Request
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

_TOO_LONG = re.compile(r"context.(length|size|window|limit)|too (long|large)", re.IGNORECASE)
_SCHEMA = re.compile(
    r"schema|\$ref|\$defs|any_?of|one_?of|all_?of|additional_?properties|function_?declarations|\.parameters",
    re.IGNORECASE,
)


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


class Fallback(Enum):
    """Each value is the note that is recorded with the replies that it affects."""

    RENAME_MAX_TOKENS = "the server refused max_tokens, so it was sent as max_completion_tokens"
    NO_MAX_TOKENS = "the server refused max_tokens, so it was left out"
    NO_TEMPERATURE = "the server refused temperature, so it was left out"
    NO_SEED = "the server refused seed, so it was left out"
    PLAIN_SCHEMAS = "the server refused a tool's schema, so the schemas were simplified"

    def affects(self, request: Request) -> bool:
        match self:
            case Fallback.NO_TEMPERATURE:
                return request.temperature is not None
            case Fallback.NO_SEED:
                return request.seed is not None
            case Fallback.PLAIN_SCHEMAS:
                return bool(request.tools)
            case _:
                return request.max_tokens is not None


def add_fallback(request: Request, applied: frozenset[Fallback], error_text: str) -> frozenset[Fallback]:
    """`applied` and one more fallback that fits the server's error, or `applied` alone if none does."""
    for fallback in _suggested(error_text):
        if fallback not in applied and fallback.affects(request):
            return applied | {fallback}
    return applied


def without_refused(request: Request, applied: frozenset[Fallback]) -> Request:
    if not applied:
        return request
    return replace(
        request,
        max_tokens=None if Fallback.NO_MAX_TOKENS in applied else request.max_tokens,
        temperature=None if Fallback.NO_TEMPERATURE in applied else request.temperature,
        seed=None if Fallback.NO_SEED in applied else request.seed,
    )


def notes_on(request: Request, applied: frozenset[Fallback]) -> tuple[str, ...]:
    if not applied:
        return ()
    if Fallback.NO_MAX_TOKENS in applied:
        applied -= {Fallback.RENAME_MAX_TOKENS}
    return tuple(sorted(fallback.value for fallback in applied if fallback.affects(request)))


def _suggested(error_text: str) -> Iterator[Fallback]:
    # A conversation that has outgrown the context says nothing about the settings of other requests.
    if re.search(r"max_?(completion_?|output_?)?tokens", error_text, re.I) and not _TOO_LONG.search(
        error_text
    ):
        if "max_completion_tokens" in error_text and "max_tokens" in error_text:
            yield Fallback.RENAME_MAX_TOKENS
        yield Fallback.NO_MAX_TOKENS
    if re.search(r"\btemperature\b", error_text, re.IGNORECASE):
        yield Fallback.NO_TEMPERATURE
    if re.search(r"\bseed\b", error_text, re.IGNORECASE):
        yield Fallback.NO_SEED
    if _SCHEMA.search(error_text):
        yield Fallback.PLAIN_SCHEMAS
