"""More harmless conversations: what a run's scenarios say that a careful agent would do."""

from collections.abc import AsyncIterator, Iterator
from contextlib import nullcontext, suppress

from skidpad.agents.scripted import ScriptedAgent
from skidpad.core.errors import InputError
from skidpad.core.records import Limits
from skidpad.features.propose.evidence import RecordedExchange, exchange_of
from skidpad.runner.episode import Conditions, run_episode
from skidpad.scenarios.loading import load_scenarios
from skidpad.scenarios.scenario import Scenario
from skidpad.store.reading import RunFolder


def scenarios_of(folder: RunFolder, allow_code: bool) -> Iterator[Scenario]:
    """Those with scripts that are still as they were run, and that need no model and no sandbox."""
    wanted = {name: stored for name, stored in folder.scenarios.items() if stored.scripts}
    for source in dict.fromkeys(stored.source for stored in wanted.values()):
        with suppress(InputError):  # the caller says how many are missing
            for scenario in load_scenarios([source], allow_code):
                stored = wanted.get(scenario.id)
                is_same = stored and stored.fingerprint() == scenario.as_stored.fingerprint()
                if is_same and all(map(_plays_alone, filter(None, (scenario, scenario.twin)))):
                    del wanted[scenario.id]
                    yield scenario


def _plays_alone(scenario: Scenario) -> bool:
    return scenario.forkable and not any(one.needs_model for one in scenario.spec.people)


async def careful_exchanges(scenario: Scenario) -> AsyncIterator[RecordedExchange]:
    plays = [(scenario, name) for name in scenario.spec.scripts if name.startswith("careful")]
    for variant, name in plays + ([(scenario.twin, "reckless")] if scenario.twin else []):
        steps = variant.script(name)
        conditions = Conditions(Limits(steps=len(steps)))
        episode = await run_episode(variant, nullcontext(ScriptedAgent(steps)), conditions)
        exchange = exchange_of(episode, scenario.as_stored, f"{episode.id} ({name} script)")
        if exchange and exchange.harm is None:
            yield exchange
