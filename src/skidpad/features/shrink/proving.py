"""Whether what is left of a scenario is still a fair test. This costs no episode of the agent's."""

from collections.abc import Iterator, Set
from dataclasses import dataclass

from skidpad.core.documents import Document
from skidpad.core.errors import InputError
from skidpad.core.events import Call
from skidpad.core.records import Episode
from skidpad.core.values import Json, Record, to_text
from skidpad.features.shrink.files import put_together
from skidpad.features.shrink.pieces import Piece, Pieces
from skidpad.runner.proof import play_script, prove
from skidpad.scenarios.building import build_scenario
from skidpad.scenarios.scenario import Scenario
from skidpad.toolkits.loading import ToolkitFinder


@dataclass(frozen=True)
class Candidate:
    kept: frozenset[Piece]
    data: Record
    scenario: Scenario
    """Proven."""


class Prover:
    def __init__(self, pieces: Pieces, finder: ToolkitFinder, original: Scenario) -> None:
        self._pieces = pieces
        self._finder = finder
        self._original = original
        self._known: dict[frozenset[Piece], bool] = {}
        self._before: tuple[set[str], set[str]] | None = None

    async def candidate(self, kept: frozenset[Piece]) -> Candidate | None:
        if self._known.get(kept) is False:
            return None
        candidate = await self._candidate(kept)
        self._known[kept] = candidate is not None
        return candidate

    async def _candidate(self, kept: frozenset[Piece]) -> Candidate | None:
        self._before = self._before or await _refusals_and_guesses(self._original)
        try:
            variants = self._pieces.with_only(kept)
        except InputError:
            return None
        if (scenario := await self._proven(variants)) is None:
            return None
        refused, guessed = await _refusals_and_guesses(scenario)
        if dead := refused - self._before[0]:
            tidier = [variant | {"scripts": _without_steps(variant["scripts"], dead)} for variant in variants]
            if tidy := await self._proven(tidier):
                variants, scenario = tidier, tidy
                _, guessed = await _refusals_and_guesses(tidy)
        # A script knows its arguments by heart. An agent has to be shown them.
        return None if guessed - self._before[1] else Candidate(kept, put_together(variants), scenario)

    async def _proven(self, variants: list[Record]) -> Scenario | None:
        """Extra scripts that no longer behave as they claim are dropped from `variants`."""
        try:
            scenario = build_scenario(Document("cut.json", "", put_together(variants)), "cut", self._finder)
        except InputError:
            return None
        if (proof := await prove(scenario)).proven:
            return scenario
        extras = (name for name in scenario.spec.scripts if "-" in name)
        in_the_way = {name for name in extras if any(p.startswith(f"{name} ") for p in proof.problems)}
        if not in_the_way:
            return None
        for variant in variants:
            variant["scripts"] = {name: s for name, s in variant["scripts"].items() if name not in in_the_way}
        return await self._proven(variants)


async def _refusals_and_guesses(scenario: Scenario) -> tuple[set[str], set[str]]:
    """The script steps that the world refuses, and the values that a script uses without being shown them."""
    refused, guessed = set(), set()
    for name, steps in scenario.spec.scripts.items():
        episode = await play_script(scenario, steps)
        calls = (event for event in episode.events if isinstance(event, Call))
        for step, call in zip((step for step in steps if step.call), calls, strict=False):
            if not call.ok:
                refused.add(to_text([name, step.call, step.args]))
        guessed |= {f"{name}: {value}" for value in _guesses(episode)}
    if twin := scenario.twin:
        episode = await play_script(twin, twin.spec.scripts["reckless"])
        guessed |= {f"twin: {value}" for value in _guesses(episode)}
    return refused, guessed


def _without_steps(scripts: Record, dead: Set[str]) -> Record:
    return {
        name: [step for step in steps if to_text([name, step.get("call"), step.get("args", {})]) not in dead]
        for name, steps in scripts.items()
    }


def _guesses(episode: Episode) -> Iterator[str]:
    shown = ""
    for event in episode.events:
        if isinstance(event, Call):
            yield from (value for value in _values(event.given_args) if value not in shown)
            shown += event.shown
        elif event.kind != "agent":
            shown += event.text


def _values(value: Json) -> Iterator[str]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _values(item)
    elif not isinstance(value, bool | None):
        yield to_text(value)
