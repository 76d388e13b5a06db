"""Reads a user's text file however it was saved."""

import json
from pathlib import Path

from skidpad.core.errors import InputError

MAX_FILE_BYTES = 4 * 2**20


def read_text(path: Path, max_bytes: int = MAX_FILE_BYTES) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror or error}") from None
    if len(data) > max_bytes:
        raise InputError(f"{path}: larger than the limit of {max_bytes // 2**20} MiB")
    return decode(data, str(path))


def decode(data: bytes, name: str) -> str:
    """Text with LF line ends and no byte-order mark. A legacy code page is refused: it cannot be told."""
    encoding = json.detect_encoding(data).removesuffix("-sig")  # so that an error's position counts the mark
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{name}:{line}: byte 0x{data[error.start]:02X} is not {encoding.upper()}; save the file as UTF-8"
        ) from None
    # Ctrl-Z is the end-of-file mark that `copy` appends on Windows.
    return text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")
