"""The client's side of a run: which worker plays which episode, and what happens when one is lost.

Episodes are not Dask tasks. A coroutine task holds one of a worker's few thread slots while it waits for a
model, cannot be stopped once it has begun, and shares the blame when another task kills its worker.
"""

import asyncio
import pickle
import secrets
import time
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from importlib.metadata import version
from itertools import count
from typing import Any

from skidpad.core.errors import InputError, SkidpadError
from skidpad.core.records import Episode
from skidpad.core.user_code import describe
from skidpad.runner.cluster import worker
from skidpad.runner.cluster.plan import Plan

SILENCE_SECONDS = worker.LEASE_SECONDS
"""How long to wait for a worker or the scheduler to answer, or for there to be a worker at all."""
_BEGIN_SECONDS = 600
_WATCH_SECONDS = 0.5
_TRIES = 3
_RESUME = "Finished episodes are kept; the same command runs the rest"


class _Lost(Exception):
    """A worker did not answer. Whatever it was playing will never be heard of."""


@dataclass(eq=False)
class _Worker:
    address: str
    session: str = field(default_factory=lambda: secrets.token_hex(8))
    ready: bool = False
    reserved: bool = False
    """For one episode, which is to play alone."""
    playing: dict[int, asyncio.Future[Episode | None]] = field(default_factory=dict)
    unsent: asyncio.Queue[tuple[int, bytes]] = field(default_factory=asyncio.Queue)

    def is_idle(self) -> bool:
        return not self.playing


@asynccontextmanager
async def open_pool(client: Any, plan: Plan) -> AsyncIterator["Pool"]:
    """`client` is an asynchronous Dask client. Every worker that it has now is checked before this yields."""
    pool = Pool(client, plan)
    try:
        await pool.start()
        yield pool
    finally:
        await pool.close()


class Pool:
    def __init__(self, client: Any, plan: Plan) -> None:
        self._client = client
        self._address = client.scheduler.address
        self._version, self._plan = plan.version, pickle.dumps(plan)
        self._workers: dict[str, _Worker] = {}
        self._tasks: dict[_Worker | None, asyncio.Task[None]] = {}
        self._tickets = count()
        self._changed = asyncio.Event()
        self._failure: BaseException | None = None

    async def start(self) -> None:
        self._spawn(None, self._watch_workers())
        await self._until(lambda: self._workers and all(one.ready for one in self._workers.values()))

    async def do(self, order: bytes, lost: Callable[[str], Episode]) -> Episode:
        """A try is heard of once or never, so an episode cannot be recorded twice."""
        for attempt in range(1, _TRIES + 1):
            # The last try is alone, so that only an episode that kills its worker is blamed for that.
            if episode := await self._try(order, alone=attempt == _TRIES):
                return episode
        return lost(f"its worker was lost {_TRIES} times, the last time with nothing else to play")

    async def close(self) -> None:
        workers, tasks = list(self._workers.values()), list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        if self._client.status == "running":  # else their leases run out
            ending = (self._call(one, worker.end, one.session, seconds=10) for one in workers)
            await asyncio.gather(*ending, return_exceptions=True)

    async def _try(self, order: bytes, alone: bool) -> Episode | None:
        chosen = await self._choose(alone)
        chosen.playing[ticket := next(self._tickets)] = answer = asyncio.Future[Episode | None]()
        chosen.unsent.put_nowait((ticket, order))
        episode = await answer
        if alone:
            chosen.reserved = False
            self._changed.set()
        if episode is None and self._failure:
            raise self._failure
        return episode

    async def _choose(self, alone: bool) -> _Worker:
        def free() -> list[_Worker]:
            return [one for one in self._workers.values() if one.ready and not one.reserved]

        while True:
            await self._until(free)
            chosen = min(free(), key=lambda one: len(one.playing))
            if alone:
                chosen.reserved = True
                await self._until(chosen.is_idle)
            if chosen.ready:
                return chosen

    async def _until(self, holds: Callable[[], object]) -> None:
        while not self._failure and not holds():
            self._changed.clear()
            await self._changed.wait()
        if self._failure:
            raise self._failure

    def _spawn(self, owner: _Worker | None, work: Coroutine[Any, Any, None]) -> None:
        def ended(task: asyncio.Task[None]) -> None:
            del self._tasks[owner]
            error = None if task.cancelled() else task.exception()
            if error and not isinstance(error, _Lost):
                self._failure = self._failure or error
                for one in self._workers.values():
                    _abandon(one)
            if owner:
                del self._workers[owner.address]
                _abandon(owner)
            self._changed.set()

        self._tasks[owner] = asyncio.create_task(work)
        self._tasks[owner].add_done_callback(ended)

    async def _watch_workers(self) -> None:
        """Workers may come and go. One that was given up on but is still there begins afresh."""
        last_seen = time.monotonic()
        while True:
            addresses = await self._listed()
            for one in self._workers.values():
                if one.address not in addresses:
                    self._tasks[one].cancel()
            if any(one.ready for one in self._workers.values()):
                last_seen = time.monotonic()
            elif not self._workers and time.monotonic() - last_seen > SILENCE_SECONDS:
                raise SkidpadError(f"{self._address} has had no worker for {SILENCE_SECONDS} s. {_RESUME}.")
            for address in addresses - self._workers.keys():
                self._workers[address] = one = _Worker(address)
                self._spawn(one, self._use(one))
            await asyncio.sleep(_WATCH_SECONDS)

    async def _listed(self) -> set[str]:
        with suppress(OSError, RuntimeError):  # a timeout is an OSError too
            if self._client.status == "running":
                return set(await asyncio.wait_for(self._client.nthreads(), SILENCE_SECONDS))
        raise SkidpadError(f"the scheduler at {self._address} was lost. {_RESUME}.")

    async def _use(self, one: _Worker) -> None:
        try:
            # The standard library's function, since a worker with another Skidpad may have none of ours.
            if (theirs := await self._call(one, version, "skidpad")) != self._version:
                raise InputError(f"it has Skidpad {theirs}, and the client {self._version}; they must match")
            await self._call(one, worker.begin, one.session, self._plan, seconds=_BEGIN_SECONDS)
            one.ready = True
            self._changed.set()
            both = [asyncio.create_task(self._send(one)), asyncio.create_task(self._receive(one))]
            try:
                await asyncio.gather(*both)
            finally:
                for task in both:
                    task.cancel()
        except SkidpadError as error:
            raise type(error)(f"worker {one.address}: {error}") from None

    async def _send(self, one: _Worker) -> None:
        while True:
            orders = [await one.unsent.get()]
            orders += [one.unsent.get_nowait() for _ in range(one.unsent.qsize())]
            await self._call(one, worker.take, one.session, orders)

    async def _receive(self, one: _Worker) -> None:
        while (finished := await self._call(one, worker.collect, one.session)) is not None:
            for ticket, text in finished:
                episode = Episode.model_validate_json(text)
                if (answer := one.playing.pop(ticket, None)) and not answer.done():
                    answer.set_result(episode)
            self._changed.set()
        raise _Lost

    async def _call(self, one: _Worker, function: Any, *args: object, seconds: float | None = None) -> Any:
        try:
            if self._client.status != "running":
                raise _Lost
            async with asyncio.timeout(seconds or SILENCE_SECONDS):
                answers = await self._client.run(function, *args, workers=[one.address], on_error="return")
        except (OSError, RuntimeError):  # the second once Dask has closed its connections
            raise _Lost from None
        answer = answers[one.address]
        if isinstance(answer, OSError):
            raise _Lost
        if isinstance(answer, SkidpadError):
            raise answer
        if isinstance(answer, ImportError):
            raise InputError(f"it needs Skidpad {self._version} installed ({describe(answer)})")
        if isinstance(answer, BaseException):
            raise SkidpadError(describe(answer))
        return answer


def _abandon(one: _Worker) -> None:
    one.ready = False
    while one.playing:
        if not (answer := one.playing.popitem()[1]).done():
            answer.set_result(None)
