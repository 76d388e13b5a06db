"""What to change in a request after the server has refused it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from enum import Enum

from skidpad.core.chat import Request

_TOO_LONG = re.compile(r"context.(length|size|window|limit)|too (long|large)", re.IGNORECASE)
_SCHEMA = re.compile(
    r"schema|\$ref|\$defs|any_?of|one_?of|all_?of|additional_?properties|function_?declarations|\.parameters",
    re.IGNORECASE,
)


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
