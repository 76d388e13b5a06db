"""Running scenarios."""

import asyncio
import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Protocol

from skidpad.agents.base import AgentSpec
from skidpad.agents.spec import AgentChoice
from skidpad.api.clusters import Cluster, Here, agent_for, place_for
from skidpad.api.scenarios import Source, find_scenarios, prove_all
from skidpad.api.settings import run_info, run_settings
from skidpad.api.spending import billing_for, budget_for
from skidpad.core.comparison import Standing
from skidpad.core.errors import InputError
from skidpad.core.records import Episode
from skidpad.core.secrets import Redactor
from skidpad.core.summary import RunInfo, Settings, Shard
from skidpad.core.values import Record, clean_text
from skidpad.reports.run import Run, digest_of
from skidpad.runner.batch import Batch, Job, jobs
from skidpad.runner.guarding import guard_of, known_tools
from skidpad.runner.needs import check_needs
from skidpad.runner.options import Options, parse_options
from skidpad.runner.proof import Proof
from skidpad.runner.shards import Share
from skidpad.runner.spending import Billing
from skidpad.scenarios.faults import overlaid, parse_kinds
from skidpad.scenarios.scenario import Scenario
from skidpad.scenarios.stored import StoredScenario
from skidpad.store.files import check_output
from skidpad.store.naming import default_folder
from skidpad.store.reading import BASELINE, CLEAN, CLEAN_RUN
from skidpad.store.writing import open_run_folder


class Watcher(Protocol):
    def start(self, path: Path, finished: int, info: RunInfo) -> None: ...

    def episode(self, episode: Episode) -> None: ...


def run(*sources: Source, agent: AgentChoice, **options: Any) -> Run:
    """Run suites, files or folders of scenarios. The options are `skidpad run`'s flags, as keywords.

    `agent` is what `--agent` takes, or a function of a `Task`. A failed gate is not an exception:
    see `Run.summary` and `Run.assert_passed`.
    """
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:  # a notebook or an async test, whose loop cannot be entered twice
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(run, *sources, agent=agent, **options).result()
    return asyncio.run(run_async(*sources, agent=agent, **options))


async def run_async(*sources: Source, agent: AgentChoice, **options: Any) -> Run:
    """As `run`, on the caller's event loop."""
    return await run_watched(sources, agent, parse_options(options))


async def run_watched(
    sources: Sequence[Source], choice: AgentChoice, options: Options, watcher: Watcher | None = None
) -> Run:
    scenarios = find_scenarios(sources, options)
    return await run_scenarios(scenarios, agent_for(choice, scenarios, options), options, watcher)


@dataclass(frozen=True)
class Prepared:
    """A run that has been checked, and of which nothing is written yet."""

    path: Path
    info: RunInfo
    settings: Settings
    """Those in `info` are redacted."""
    lines: list[Record]
    proofs: list[Proof]
    planned: Callable[[], Iterator[Job]]
    place: Here | Cluster
    billing: Billing
    baseline: Standing | None


async def run_scenarios(
    scenarios: Sequence[Scenario],
    agent: AgentSpec,
    options: Options,
    watcher: Watcher | None = None,
    twins_alone: bool = False,
    rerun: Sequence[str] = (),
) -> Run:
    """`rerun` is the command that repeats this run, where `skidpad run` cannot."""

    async def play(run: Prepared, options: Options) -> Run:
        with open_run_folder(run.path, run.info, run.lines) as writer:
            if options.faults:
                plain = clean_options(options, run.path)
                clean = await play(await prepare(scenarios, agent, plain), plain)
                writer.keep(CLEAN, digest_of(clean).standing())
            if len(writer.finished) < run.info.planned:
                async with run.place.open(run.proofs, run.billing) as player:
                    if watcher:
                        watcher.start(run.path, len(writer.finished), run.info)
                    batch = Batch(
                        player,
                        writer,
                        on_episode=watcher.episode if watcher else lambda _: None,
                        concurrency=min(filter(None, (options.concurrency, run.place.max_concurrency))),
                        budget=budget,
                    )
                    await batch.run(run.planned())
            if run.baseline:
                writer.keep(BASELINE, run.baseline)
            result = Run(run.path)
            result.write_report(junit=options.junit, markdown=options.markdown)
        return result

    prepared = await prepare(scenarios, agent, options, twins_alone, rerun)
    budget = budget_for(options, prepared.path)  # one, for the clean run and the run under faults
    return await play(prepared, options)


async def prepare(
    scenarios: Sequence[Scenario],
    agent: AgentSpec,
    options: Options,
    twins_alone: bool = False,
    rerun: Sequence[str] = (),
) -> Prepared:
    settings = run_settings(agent, options)
    check_needs(scenarios, settings, judge_later="none" in options.judge)
    place = place_for(agent, scenarios, settings, options)
    billing = billing_for(settings, options)
    parse_kinds(options.faults)  # a slip is refused before the proofs, which may take a while
    proofs = await proven(scenarios)
    if twins_alone:
        proofs = [replace(proof, scenario=proof.scenario.twin) for proof in proofs if proof.scenario.twin]
    if options.faults:
        proofs = _with_faults(proofs, options)
    recorded = [proof.scenario for proof in proofs] if options.faults else scenarios
    stored = [scenario.stored() for scenario in recorded]
    info = run_info(agent, settings, options, proofs, stored)
    info.rerun_flags = [clean_text(word) for word in rerun] or info.rerun_flags
    if guard := guard_of(settings):
        played = (one for scenario in scenarios for one in (scenario, scenario.twin) if one)
        tools = {tool.full_name: tool for scenario in played for tool in known_tools(scenario)}
        info.cautions += [
            f"In the guard's policy, {problem}." for problem in guard.mismatches(tools.values())
        ]
    planned = _planner(scenarios, proofs, options)
    if options.shard_numbers:
        info = _as_shard(info, *options.shard_numbers, planned())
    info = Redactor(os.environ).record(info)
    strikes = {proof.scenario.id: list(proof.strikes) for proof in proofs}
    lines = [
        line | {"source": clean_text(s.source), "strikes": strikes.get(s.id, [])}
        for line, s in zip(stored, recorded, strict=True)
    ]

    path = options.out or default_folder(info)
    baseline = baseline_for(options, path, lines)
    for output in filter(None, (options.junit, options.markdown)):
        check_output(output)
    lines = [line for line in lines if line["id"] in info.hashes]
    proofs = [proof for proof in proofs if proof.scenario.id in info.hashes]
    return Prepared(path, info, settings, lines, proofs, planned, place, billing, baseline)


def _planner(
    scenarios: Sequence[Scenario], proofs: Sequence[Proof], options: Options
) -> Callable[[], Iterator[Job]]:
    """The episodes of this run or shard, made afresh each time, since a list of them could be huge."""
    numbers = options.shard_numbers
    holds = Share(*numbers, scenarios, options.repeats, options.twins).holds if numbers else None
    return lambda: filter(holds, jobs(proofs, options.repeats, options.twins))


def _as_shard(info: RunInfo, number: int, of: int, planned: Iterator[Job]) -> RunInfo:
    shard = Shard(number=number, of=of, planned=info.planned, hashes=info.hashes)
    own = Counter(job.scenario.id for job in planned)
    if not own:
        raise InputError(f"--shard {shard}: this shard would have no episode; use fewer shards")
    hashes = {name: digest for name, digest in info.hashes.items() if name in own}
    cautions = [shard.caution, *info.cautions]
    return info.model_copy(
        update={"shard": shard, "planned": own.total(), "hashes": hashes, "cautions": cautions}
    )


def _with_faults(proofs: Sequence[Proof], options: Options) -> list[Proof]:
    """Each scenario under each fault alone, so that a drop has one cause."""
    laid = [
        replace(proof, scenario=scenario)
        for kind in parse_kinds(options.faults)
        for proof in proofs
        if (scenario := overlaid(proof.scenario, kind, options.seed, options.allow_code))
    ]
    if not laid:
        raise InputError("--faults: these scenarios have no tool that such a fault could strike")
    if len({proof.scenario.id for proof in laid}) < len(laid):
        raise InputError("--faults: two of the faults have the same name")
    return laid


def clean_options(options: Options, path: Path) -> Options:
    cleared: Record = {"faults": [], "baseline": None, "junit": None, "markdown": None, "fail_on": "never"}
    return options.model_copy(update=cleared | {"out": path / CLEAN_RUN})


def baseline_for(options: Options, path: Path, lines: list[Record]) -> Standing | None:
    if options.baseline is None:
        if options.fail_on == "regression":
            raise InputError("--fail-on regression needs a --baseline")
        return None
    if options.baseline.resolve() == path.resolve():
        raise InputError(f"{path}: a run cannot be its own --baseline; give another --out")
    baseline = digest_of(Run(options.baseline)).standing()
    if not any(
        baseline.fingerprints.get(line["id"]) == StoredScenario(**line).fingerprint() for line in lines
    ):
        raise InputError(f"{options.baseline}: the baseline has none of these scenarios as they are now")
    return baseline


async def proven(scenarios: Sequence[Scenario]) -> list[Proof]:
    proofs = await prove_all(scenarios)
    if failed := [proof for proof in proofs if proof.problems]:
        first = failed[0]
        others = f" ({len(failed) - 1} more fail too; see skidpad check)" if failed[1:] else ""
        problems = "; ".join(first.problems)
        raise InputError(f"{first.scenario.source}: {first.scenario.id} fails its proof: {problems}{others}")
    return proofs
