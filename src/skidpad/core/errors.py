"""The ways in which things go wrong, sorted by who has to act."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from skidpad.core.chat import Usage


class SkidpadError(Exception):
    """Base of every error that Skidpad raises on purpose. Its text is written for the user."""


class InputError(SkidpadError):
    """Something that the user gave is wrong: a file, a flag, a key. It stops the command with exit 2."""


class StoreError(SkidpadError):
    """The run folder could not be written. What it already holds is intact."""


class BudgetSpent(SkidpadError):
    """The work stopped at `--max-cost` or `--max-tokens-total`. What is finished is kept."""


class EpisodeError(SkidpadError):
    """One episode broke. It is recorded as an `error` and the run goes on."""


class ModelError(EpisodeError):
    """A model gave no usable reply, after any retries."""

    usage: "Usage | None" = None
    """What the failed tries cost."""


class AgentError(EpisodeError):
    """The user's agent crashed or broke its protocol."""


class WorldError(EpisodeError):
    """The world failed, as when a coded tool has a bug. The agent is not shown this."""


class RuleError(EpisodeError):
    """A rule could not be evaluated, or gave something other than true or false."""


class ToolError(Exception):
    """Raised by a tool to refuse a call, as the real service would. The agent is shown the text."""


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A suffix for an error about `name`: the closest known name, else the choices when they are few."""
    choices, name = sorted(known), name[:200]  # comparing two long names takes minutes
    same_end = [choice for choice in choices if choice.rpartition(".")[2] == name]
    if close := same_end or get_close_matches(name.lower() if name.isupper() else name, choices, n=1):
        return f" (did you mean {close[0]}?)"
    if 0 < len(choices) <= 12:
        return f" (choose from {', '.join(choices)})"
    return ""
