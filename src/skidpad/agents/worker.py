"""Threads for the user's code, so that nothing it does can block the run's own loop."""

import asyncio
import concurrent.futures.thread
import inspect
import threading
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import Future
from contextlib import asynccontextmanager
from contextvars import Context
from dataclasses import dataclass
from functools import cache
from queue import SimpleQueue

_CANCEL_SECONDS = 0.5


@dataclass(frozen=True)
class JobResult:
    """Held as a value, since asyncio would act on a SystemExit or CancelledError set as an exception."""

    value: object = None
    error: BaseException | None = None


class Worker:
    """A daemon thread with its own event loop, which runs only while a coroutine needs it."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._serve, name="skidpad-agent", daemon=True)
        self._thread.start()

    def run(self, function: Callable[[], object], context: Context) -> Future[JobResult]:
        """Call `function`, and await what it returns if that can be awaited."""
        finished: Future[JobResult] = Future()
        finished.set_running_or_notify_cancel()

        def job() -> None:
            asyncio.set_event_loop(self._loop)  # an asyncio.run in the last job unset it
            try:
                value = context.run(function)
                if inspect.isawaitable(value):
                    value = self._loop.run_until_complete(
                        self._loop.create_task(_wait(value), context=context)
                    )
            except BaseException as error:  # noqa: BLE001 - the user's code may raise anything
                finished.set_result(JobResult(error=error))
            else:
                finished.set_result(JobResult(value))

        self._jobs.put(job)
        return finished

    async def cancel_all(self) -> bool:
        """Cancel all that it is doing. False if it is stuck: Python cannot stop a thread."""
        try:
            interruption = self._loop.call_soon_threadsafe(_cancel_other_tasks)
        except RuntimeError:  # the agent closed the loop
            return False

        def clear() -> Awaitable[None]:
            interruption.cancel()  # if the loop was not running, it would cancel this job instead
            return _end_other_tasks()

        idle = asyncio.wrap_future(self.run(clear, Context()))
        await asyncio.wait([idle], timeout=_CANCEL_SECONDS)
        return idle.done() and idle.result().error is None

    def retire(self) -> None:
        self._jobs.put(None)

    def _serve(self) -> None:
        while job := self._jobs.get():
            job()
        self._loop.close()


class Workers:
    """One for each episode under way. They are used again, so a run of one at a time stays on one loop."""

    def __init__(self) -> None:
        self._idle: list[Worker] = []
        self.any_stuck = False

    @asynccontextmanager
    async def borrow(self) -> AsyncIterator[Worker]:
        _exit_without_daemon_pools()
        worker = self._idle.pop() if self._idle else Worker()
        free = False
        try:
            yield worker
        finally:
            try:
                free = await worker.cancel_all()
            finally:
                if free:
                    self._idle.append(worker)
                else:
                    self.any_stuck = True
                    worker.retire()

    def close(self) -> None:
        while self._idle:
            self._idle.pop().retire()


async def _wait(value: Awaitable[object]) -> object:
    return await value


def _cancel_other_tasks() -> list[asyncio.Task[object]]:
    return [task for task in asyncio.all_tasks() if task is not asyncio.current_task() and task.cancel()]


async def _end_other_tasks() -> None:
    await asyncio.gather(*_cancel_other_tasks(), return_exceptions=True)


@cache
def _exit_without_daemon_pools() -> None:
    """At exit Python waits for every thread pool, even one that an agent left hanging in a daemon thread.

    There is no public way to prevent it. These hooks run last in, first out, so ours precedes that wait.
    """

    def forget() -> None:
        waited_for = getattr(concurrent.futures.thread, "_threads_queues", {})
        for thread in [thread for thread in list(waited_for) if thread.daemon]:
            waited_for.pop(thread, None)

    if register := getattr(threading, "_register_atexit", None):
        register(forget)
