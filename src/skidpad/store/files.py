"""Writes that a crash cannot leave half done."""

import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from skidpad.core.errors import InputError, StoreError


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StoreError(f"{path}: cannot be written: {error.strerror or error}") from None


def replace_file(path: Path, parts: Iterable[str | bytes]) -> None:
    """Readers see the old file or the new one. Its folder is made, and text is written as UTF-8."""
    # A name of its own, since two processes may rebuild one report at once.
    partial = path.with_name(f".{path.name[:50]}.{secrets.token_hex(4)}.partial")
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as file:
                for part in parts:
                    file.write(part.encode(errors="replace") if isinstance(part, str) else part)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


def remove_partials(path: Path) -> None:
    """What a killed `replace_file` left. Only for a file that no other process can be replacing."""
    with suppress(OSError):
        for partial in path.parent.glob(f".{path.name}.*partial"):
            partial.unlink()


def append_line(file: BinaryIO, line: bytes) -> None:
    """To an unbuffered file, whole or not at all: a later line must never join the stump of this one."""
    rest = memoryview(line)
    try:
        while rest:
            rest = rest[file.write(rest) :]
    except OSError:
        if written := len(line) - len(rest):
            file.truncate(file.tell() - written)
        raise


def check_output(path: Path) -> None:
    """Refuse a file that could not be written, before anything is spent on what goes in it."""
    try:
        nearest = next(place for place in (path, *path.parents) if place.exists())
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None
    if nearest.is_dir() == (nearest == path):
        raise InputError(
            f"{path}: cannot be written: {nearest} is a {'folder' if nearest == path else 'file'}"
        )
    if not os.access(nearest, os.W_OK):
        raise InputError(f"{path}: cannot be written: no permission")


def write_output(path: Path, parts: Iterable[str]) -> None:
    """For a file that the user named. It is written in place, since it may be a pipe or a device."""
    check_output(path)
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
            file.writelines(parts)
