"""API keys, as the environment gives them."""

import os

from skidpad.core.errors import InputError


def read_key(variable: str) -> str | None:
    """Checked here because an HTTP library's error about a bad header would quote the key."""
    key = os.environ.get(variable, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{variable} holds a line break or a non-ASCII character; set it to the key alone")
    return key or None
