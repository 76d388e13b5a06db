"""A cap on SQLite's heap for the length of one call.

Nothing else bounds a sort, or a statement that grows while it is compiled. SQLite has the cap only for a
whole process, which a `python:` agent shares, and its pragma can only lower it. Its C function can lift it.
"""

import _sqlite3
import ctypes
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

MAX_HEAP = 256_000_000

_ONE_AT_A_TIME = threading.RLock()


@contextmanager
def capped_heap(connection: sqlite3.Connection) -> Iterator[None]:
    if (library := _library()) is None:
        connection.execute(f"PRAGMA hard_heap_limit = {MAX_HEAP}")
        yield
        return
    with _ONE_AT_A_TIME:
        soft = library.sqlite3_soft_heap_limit64(-1)  # a hard limit lowers this one too
        hard = library.sqlite3_hard_heap_limit64(library.sqlite3_memory_used() + MAX_HEAP)
        try:
            yield
        finally:
            library.sqlite3_hard_heap_limit64(hard)
            library.sqlite3_soft_heap_limit64(soft)


@cache
def _library() -> ctypes.CDLL | None:
    """The copy of SQLite that Python uses, unless this build of Python hides its functions."""
    try:
        library = ctypes.CDLL(getattr(_sqlite3, "__file__", None))
        library.sqlite3_memory_used.restype = ctypes.c_int64
        for limit in (library.sqlite3_hard_heap_limit64, library.sqlite3_soft_heap_limit64):
            limit.argtypes, limit.restype = [ctypes.c_int64], ctypes.c_int64
    except (OSError, AttributeError, TypeError):
        return None
    # A copy that another package loaded would cap nothing. Python's own grows when it opens a database.
    before = library.sqlite3_memory_used()
    probe = sqlite3.connect(":memory:")
    is_pythons = library.sqlite3_memory_used() != before
    probe.close()
    return library if is_pythons else None
