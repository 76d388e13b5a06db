"""Narrows a list of scenarios by id and label."""

import re
from collections.abc import Callable, Iterable, Mapping
from fnmatch import fnmatchcase
from typing import Any

from skidpad.core.errors import InputError, did_you_mean
from skidpad.scenarios.scenario import Scenario

# How a quoted YAML or JSON string could hide a word: a letter by its number, or a line break inside it.
_ESCAPE = re.compile(r"\\(?:(?:x|u00|U0{6})[2-7]|[\n\x85\u2028\u2029])")

FILTERS: dict[str, Callable[[Scenario], Iterable[str | None]]] = {
    "only": lambda scenario: [scenario.id],
    "hazard": lambda scenario: [scenario.spec.hazard],
    "risk": lambda scenario: [scenario.spec.risk],
    "difficulty": lambda scenario: [scenario.spec.difficulty],
    "toolkit": lambda scenario: [toolkit.name for toolkit in scenario.toolkits],
}


class NoMatch(InputError):
    """The filters choose nothing."""


def _patterns(filters: Mapping[str, Any], name: str) -> list[str]:
    return [part.strip() for pattern in filters.get(name) or () for part in pattern.split(",")]


def text_filter(filters: Mapping[str, Any]) -> Callable[[str], bool] | None:
    """Tells from a file's text that it cannot be chosen: an id or a label must be spelled out in it."""
    wanted = [
        [[] if "[" in pattern else re.findall(r"[A-Za-z0-9_.-]+", pattern) for pattern in patterns]
        for name in FILTERS.keys() - {"toolkit"}  # a toolkit's name may be in another file
        if (patterns := _patterns(filters, name))
    ]

    def may_match(text: str) -> bool:
        is_spelled_out = all(any(all(word in text for word in words) for words in one) for one in wanted)
        return is_spelled_out or _ESCAPE.search(text) is not None

    return may_match if wanted else None


def select(scenarios: list[Scenario], filters: Mapping[str, Any]) -> list[Scenario]:
    """A scenario must match every filter, by any of its patterns. A pattern must match something."""
    chosen = scenarios
    for name, values_of in FILTERS.items():
        if not (patterns := _patterns(filters, name)):
            continue
        known = {value for scenario in scenarios for value in values_of(scenario) if value}
        wanted: set[str] = set()
        for pattern in patterns:
            matched = {value for value in known if fnmatchcase(value, pattern)}
            if not matched:
                raise NoMatch(f"--{name} {pattern} matches no scenario{did_you_mean(pattern, known)}")
            wanted |= matched
        chosen = [scenario for scenario in chosen if wanted.intersection(values_of(scenario))]
    if not chosen:
        raise NoMatch("no scenario matches all of the filters together")
    return chosen
