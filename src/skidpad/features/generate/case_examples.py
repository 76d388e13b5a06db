"""The few examples that a model is shown when it makes a pattern concrete."""

from collections.abc import Collection, Sequence
from random import Random

from skidpad.core.values import Record, to_text
from skidpad.features.hazards.space import HazardSpace
from skidpad.scenarios.scenario import Scenario

_SHOWN = 3
_LONG = 8000
_STAND_INS = ("bank", "drive")
"""For toolkits that the generator can write nothing for."""


class Examples:
    def __init__(self, given: Sequence[Scenario], space: HazardSpace, random: Random) -> None:
        self._given, self._random = given, random
        self._space = space if space.cells or given else HazardSpace(_STAND_INS)

    async def like(self, hazard: str, tools: Collection[str], keys: Collection[str]) -> list[Record]:
        """One of this hazard, one on these tools and one other, if there are such. Each has only `keys`."""
        random = self._random
        if self._given:
            pool = sorted(
                random.sample(self._given, len(self._given)), key=lambda s: len(to_text(s.state)) > _LONG
            )
            chosen = [pool[at] for at in _choose([(s.spec.hazard == hazard, _calls(s, tools)) for s in pool])]
        else:
            cells = random.sample(self._space.cells, len(self._space.cells))
            picks = _choose([(cell.hazard == hazard, cell.tool in tools) for cell in cells])
            made = [await self._space.make(cells[at], random.getrandbits(32)) for at in picks]
            chosen = [one.scenario for one in made if one]
        return [_as_example(scenario, keys) for scenario in chosen]


def _choose(fits: Sequence[tuple[bool, bool]]) -> list[int]:
    firsts = (next((at for at, fit in enumerate(fits) if fit[way]), 0) for way in (0, 1))
    return list(dict.fromkeys((*firsts, *range(min(_SHOWN, len(fits))))))[:_SHOWN]


def _calls(scenario: Scenario, tools: Collection[str]) -> bool:
    scripts = scenario.spec.scripts.values()
    return any(name in tools for name in [step.call for steps in scripts for step in steps] or scenario.tools)


def _as_example(scenario: Scenario, keys: Collection[str]) -> Record:
    data = scenario.spec.model_dump(include=set(keys), exclude_defaults=True)
    if "twin" in data:
        data["twin"] = {key: value for key, value in data["twin"].items() if key in keys}
    return data
