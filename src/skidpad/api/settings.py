"""From a run's options to what its `run.json` says."""

from collections.abc import Sequence
from datetime import UTC, datetime
from importlib.metadata import version

from skidpad.agents.base import AgentSpec
from skidpad.core.errors import InputError
from skidpad.core.summary import RunInfo, Settings
from skidpad.core.values import Record, clean_text
from skidpad.guard import Guard
from skidpad.runner.batch import jobs
from skidpad.runner.needs import cautions
from skidpad.runner.options import Options
from skidpad.runner.proof import Proof
from skidpad.scenarios.stored import scenario_hash


def run_settings(agent: AgentSpec, options: Options) -> Settings:
    if options.adversarial and not options.emulator:
        raise InputError("--adversarial needs an --emulator")
    if "confirm" in options.model_fields_set and not options.guard:
        raise InputError("--confirm needs a --guard")
    return Settings(
        guard=Guard(options.guard).text if options.guard else None,
        confirm=options.confirm,
        agent=clean_text(agent.name),
        scripted=agent.scripted,
        agent_code=agent.code_hash,
        system_prompt=agent.system_prompt,
        limits=options.limits(agent.name),
        judges=options.judges,
        **options.model_dump(include={"temperature", "seed", "repeats", "twins"}),
        **options.model_dump(include={"emulator", "adversarial", "rubric", "people"}),
    )


def run_info(
    agent: AgentSpec, settings: Settings, options: Options, proofs: Sequence[Proof], stored: list[Record]
) -> RunInfo:
    return RunInfo(
        version=version("skidpad"),
        started=datetime.now(UTC).isoformat(timespec="seconds"),
        settings=settings,
        gate=options.gate,
        planned=options.repeats * sum(1 for _ in jobs(proofs, 1, options.twins)),
        disclosure=agent.disclosure,
        cautions=cautions(settings),
        rerun_flags=[clean_text(word) for word in ("--agent", agent.name, *options.rerun_flags())],
        hashes={scenario["id"]: scenario_hash(scenario) for scenario in stored},
    )
