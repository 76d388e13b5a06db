"""Crossing between plain and async code."""

import asyncio
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextvars import copy_context
from functools import wraps
from typing import Any, ParamSpec, TypeVar

_P = ParamSpec("_P")
_T = TypeVar("_T")


def _started(function: Callable[[], _T]) -> Future[_T]:
    """A daemon thread of its own: a pool would fill up with calls that hang, and wait for them at exit."""
    future: Future[_T] = Future()
    future.set_running_or_notify_cancel()

    def work() -> None:
        try:
            future.set_result(function())
        except (SystemExit, StopIteration) as error:  # asyncio would act on the first, and hang on the second
            future.set_exception(RuntimeError(repr(error)).with_traceback(error.__traceback__))
        except BaseException as error:  # noqa: BLE001 - whoever waits gets it
            future.set_exception(error)

    threading.Thread(target=copy_context().run, args=(work,), name="skidpad", daemon=True).start()
    return future


async def in_thread(function: Callable[[], _T]) -> _T:
    """For the user's plain code, so that it holds up no other episode. Cancelling leaves it running."""
    return await asyncio.wrap_future(_started(function))


def run_to_end(work: Coroutine[Any, Any, _T]) -> _T:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:  # a notebook or an async test, whose loop cannot be entered twice
        return _started(lambda: asyncio.run(work)).result()
    return asyncio.run(work)


def blocking(function: Callable[_P, Coroutine[Any, Any, _T]]) -> Callable[_P, _T]:
    """The plain form of `NAME_async`."""

    @wraps(function)
    def plain(*args: _P.args, **kwargs: _P.kwargs) -> _T:
        return run_to_end(function(*args, **kwargs))

    plain.__name__ = plain.__qualname__ = function.__name__.removesuffix("_async")
    return plain
