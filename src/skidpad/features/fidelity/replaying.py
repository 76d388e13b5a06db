"""Chooses the scenarios that an emulator can be measured on, and replays their scripts."""

import os
from collections.abc import Sequence

from skidpad.core.errors import InputError
from skidpad.core.records import Episode
from skidpad.core.secrets import Redactor
from skidpad.core.values import clean_text
from skidpad.core.wording import count
from skidpad.features.fidelity.command import FidelityOptions
from skidpad.features.fidelity.measuring import EmulatedPlay, Fidelity, Measures, measures_of, play_originals
from skidpad.reports.progress import Progress
from skidpad.runner.executor import Executor
from skidpad.runner.proof import Proof, prove_all
from skidpad.scenarios.loading import Source, load_scenarios
from skidpad.worlds.emulated.world import TRIES


async def fidelity(sources: Sequence[Source], options: FidelityOptions, progress: Progress) -> Fidelity:
    if not options["emulator"]:
        raise InputError("name the emulator to measure: --emulator MODEL")
    found = load_scenarios(sources, options["allow_code"], options)
    async with Executor(options, None, found, progress) as executor:
        skipped = {proof.scenario.id: why for proof in await prove_all(found) if (why := _unusable(proof))}
        if not (scenarios := [scenario for scenario in found if scenario.id not in skipped]):
            name, why = next(iter(skipped.items()))
            raise InputError(f"fidelity needs a proven scenario with coded or declared tools ({name}: {why})")
        originals = await play_originals(scenarios)
        calls = 2 * sum(original.calls for original in originals)
        progress.start(
            f"Replaying {count(len(originals), 'script')} of {count(len(scenarios), 'scenario')}, "
            f"with the state checks on and off: {count(calls, 'tool call')}, "
            f"each of up to {TRIES} requests to the emulator.",
            2 * len(originals),
        )

        async def measure(state_checks: bool) -> Measures:
            jobs = [
                EmulatedPlay(one.scenario, one.script, state_checks, options["seed"]) for one in originals
            ]
            episodes: dict[EmulatedPlay, Episode] = {}
            await executor.run(jobs, episodes.__setitem__)
            return measures_of(originals, [episodes[job] for job in jobs])

        return Fidelity(
            emulator=Redactor(os.environ).text(clean_text(executor.settings.emulator or "")),
            scenarios=len(scenarios),
            skipped=skipped,
            checks_on=await measure(True),
            checks_off=await measure(False),
        )


def _unusable(proof: Proof) -> str:
    scenario = proof.scenario
    if not proof.proven:
        return proof.unprovable or f"it fails its proof: {proof.problems[0]}"
    if any(world.outside_effects for world in scenario.worlds):
        return "its tools run in the sandbox, or in another world with effects outside the state"
    if not any(step.call for steps in scenario.spec.scripts.values() for step in steps):
        return "its scripts call no tool"
    return ""
