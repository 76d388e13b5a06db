"""The embedded model: a GGUF file, served by llama.cpp in a child process."""

from skidpad.bundled.local.spec import parse_local

__all__ = ["parse_local"]
