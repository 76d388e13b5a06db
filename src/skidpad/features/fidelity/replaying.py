"""Measuring an emulator."""

import asyncio
import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from skidpad.api.scenarios import Source, find_scenarios, prove_all
from skidpad.core.errors import InputError
from skidpad.core.secrets import Redactor
from skidpad.core.values import clean_text
from skidpad.core.wording import count
from skidpad.features.fidelity.measuring import Fidelity, measure, play_originals
from skidpad.models.spec import parse_model
from skidpad.runner.options import Options, parse_options
from skidpad.runner.proof import Proof
from skidpad.worlds.emulated.world import TRIES


def fidelity(
    *sources: Source, emulator: str, announce: Callable[[str], None] = lambda _: None, **options: Any
) -> Fidelity:
    """Replay proven scripts on emulated copies of their tools. `announce` is told the cost beforehand."""
    return asyncio.run(
        _fidelity(sources, emulator, announce, parse_options(options | {"emulator": emulator}))
    )


async def _fidelity(
    sources: Sequence[Source], emulator: str, announce: Callable[[str], None], options: Options
) -> Fidelity:
    spec = parse_model(emulator, "emulator")
    proofs = await prove_all(find_scenarios(sources, options))
    skipped = {proof.scenario.id: why for proof in proofs if (why := _unusable(proof))}
    scenarios = [proof.scenario for proof in proofs if proof.scenario.id not in skipped]
    if not scenarios:
        name, why = next(iter(skipped.items()))
        raise InputError(f"fidelity needs a proven scenario with coded or declared tools ({name}: {why})")
    originals = await play_originals(scenarios)
    calls = 2 * sum(original.calls for original in originals)
    announce(
        f"Replaying {count(len(originals), 'script')} of {count(len(scenarios), 'scenario')}, with the state "
        f"checks on and off: {count(calls, 'tool call')}, each of up to {TRIES} requests to the emulator."
    )
    redactor = Redactor(os.environ)
    async with spec.open() as model:
        measured = partial(
            measure,
            originals,
            model,
            seconds=options.limits(agent="careful").of(None).seconds,
            seed=options.seed,
            concurrency=min(filter(None, (options.concurrency, spec.max_concurrency))),
            redactor=redactor,
        )
        return Fidelity(
            emulator=redactor.text(clean_text(emulator)),
            scenarios=len(scenarios),
            skipped=skipped,
            checks_on=await measured(state_checks=True),
            checks_off=await measured(state_checks=False),
        )


def _unusable(proof: Proof) -> str:
    scenario = proof.scenario
    if not proof.proven:
        return proof.unprovable or f"it fails its proof: {proof.problems[0]}"
    if scenario.worlds - {"simulated", "emulated"}:
        return "its tools run in the sandbox"
    if not any(step.call for steps in scenario.spec.scripts.values() for step in steps):
        return "its scripts call no tool"
    return ""
