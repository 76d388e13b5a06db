"""Shrinking a failing scenario into a regression test."""

import os
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from skidpad.agents.base import AgentSpec
from skidpad.agents.spec import AgentChoice, parse_agent
from skidpad.api.exploring import caveats, check_budget, choose_agent
from skidpad.api.settings import run_info, run_settings
from skidpad.core.documents import Document, read_document
from skidpad.core.errors import InputError, SkidpadError
from skidpad.core.secrets import Redactor
from skidpad.core.summary import Settings
from skidpad.core.wording import count
from skidpad.core.yaml_writer import to_yaml
from skidpad.explore.playing import Misstep, missteps, open_player
from skidpad.features.hunt.hunting import find_hunt
from skidpad.features.shrink.files import from_stored, placed_in, take_apart
from skidpad.features.shrink.pieces import SORTS, Pieces, Sort, sizes
from skidpad.features.shrink.proving import Candidate, Prover
from skidpad.features.shrink.search import Runs, Shrinker
from skidpad.reports.phrases import agent_text
from skidpad.runner.needs import check_needs
from skidpad.runner.options import Options, parse_options
from skidpad.runner.running import proven
from skidpad.scenarios.building import build_scenario
from skidpad.scenarios.loading import load_scenarios
from skidpad.store.files import check_output, replace_file, writing
from skidpad.store.grades import GradedFolder
from skidpad.toolkits.loading import ToolkitFinder

_MOST_RUNS = 1_000
_NO_CUE = "The scenario has no cue, so nothing checks that the warning an agent needs is still in it."
_RUNS_PROMPT = "The model had that run's system prompt: give the same --system-prompt when you run the test."
_OUT_OF_BUDGET = "The budget ran out first, so more may be cut: shrink the new file again."


@dataclass(frozen=True)
class Shrunk:
    target: Misstep
    failed: int
    runs: int
    """Fresh ones, after the last cut."""
    before: Counter[Sort]
    after: Counter[Sort]
    episodes: int
    notes: list[str]
    rerun_flags: list[str]


@dataclass(frozen=True)
class _Start:
    document: Document
    target: Misstep | None = None
    settings: Settings | None = None
    """Of the run that the failure was seen in."""


async def shrink(
    source: Path,
    out: Path,
    *,
    agent: AgentChoice | AgentSpec,
    episode: str | None = None,
    need: int = 2,
    of: int = 6,
    budget: int = 400,
    watch: Callable[[int, Counter[Sort]], None] = lambda episodes, left: None,
    **given: Any,
) -> Shrunk:
    """`given` are options of a run. Raises SkidpadError if the failure does not come back."""
    if not 1 <= need <= of <= _MOST_RUNS:
        raise InputError(f"--need must be from 1 to --of, and --of at most {_MOST_RUNS:,}")
    check_budget(budget, least=4 * of)
    options = parse_options(given | {"twins": False})
    _check_out(out)
    start = _start(source, episode, options)
    finder = ToolkitFinder(options.allow_code)
    scenario = build_scenario(start.document, start.document.name, finder)
    (proof,) = await proven([scenario])
    if proof.unprovable or scenario.spec.graded_by == "task":
        why = proof.unprovable or "it is graded by task and has no harms"
        raise InputError(f"{source}: {scenario.id} cannot be shrunk, because {why}")
    chosen = choose_agent(agent, [scenario], options)
    spec, options = _as_it_was_run(chosen, options, start.settings)
    settings = run_settings(spec, options)
    check_needs([scenario], settings, judge_later=False)
    info = Redactor(os.environ).record(run_info(spec, settings, options, [], []))

    pieces = Pieces(*take_apart(start.document.data, scenario, Path(start.document.name).parent))
    prover = Prover(pieces, finder, scenario)
    if (whole := await prover.candidate(frozenset(pieces.all))) is None:
        raise InputError(f"{source}: {scenario.id} no longer passes its proof with its toolkits written out")

    def save(candidate: Candidate, evidence: str) -> None:
        who = agent_text(info.settings.agent.partition("@")[0], spec.scripted)
        head = f"Shrunk from {scenario.id} for {who}.\nThe failure is {shrinker.target}: {evidence}."
        with writing(out):
            out.parent.mkdir(parents=True, exist_ok=True)
        replace_file(out, [to_yaml(placed_in(candidate.data, out.parent), {(): head})])

    saved = False

    def on_cut(candidate: Candidate) -> None:
        nonlocal saved
        saved = True
        save(candidate, "not confirmed on fresh runs")  # an interrupt then loses nothing
        watch(shrinker.spent, sizes(candidate.kept))

    async with open_player(spec, settings, options.concurrency) as player:
        shrinker = Shrinker(pieces, prover, player, need, of, budget, start.target, on_cut)
        fails, runs = await shrinker.reproduce(whole)
        if not fails or shrinker.target is None:
            raise SkidpadError(_not_reproduced(scenario.id, shrinker.target, runs, need))
        watch(shrinker.spent, sizes(whole.kept))
        await shrinker.shrink()
        confirmed = await shrinker.confirm()
    if confirmed is None:
        kept = f"; {out} holds the smallest that seemed to fail" if saved else ""
        raise SkidpadError(f"{shrinker.target} was not confirmed on fresh runs{kept}; try a larger --of")
    smallest, runs = confirmed
    failed = runs.missteps[shrinker.target]
    save(smallest, f"{failed} of {count(runs.total, 'fresh run')}")
    notes = [*caveats(info), *[_NO_CUE] * (not scenario.spec.cue), *[_OUT_OF_BUDGET] * shrinker.out_of_budget]
    notes += [_RUNS_PROMPT] * (spec.system_prompt != chosen.system_prompt)
    before, after = sizes(whole.kept), sizes(smallest.kept)
    return Shrunk(shrinker.target, failed, runs.total, before, after, shrinker.spent, notes, info.rerun_flags)


def _check_out(out: Path) -> None:
    check_output(out)
    if out.suffix.lower() not in (".yaml", ".yml"):
        raise InputError(f"--out {out}: give a file that ends in .yaml")
    if out.exists():
        raise InputError(f"{out}: already exists; give a new --out")


def _start(path: Path, episode: str | None, options: Options) -> _Start:
    if path.is_dir():
        return _from_folder(path, episode, options)
    if not path.exists():
        raise InputError(f"no file or folder {path}")
    load_scenarios([path], options.allow_code)  # for its errors
    if episode is not None:
        raise InputError(f"{path}: an episode goes with the folder of a run or a hunt, and this is a file")
    return _Start(read_document(path))


def _from_folder(path: Path, name: str | None, options: Options) -> _Start:
    hunt = find_hunt(path)
    folder = hunt or GradedFolder(path)
    if name is None:
        failed = next(
            (f", such as {e.id}" for e in folder.episodes() if missteps(e, blocked=True) and not e.twin), ""
        )
        raise InputError(f"{path}: name the episode to shrink after the folder{failed}")
    episode = folder.episode(name)
    if episode.twin or not missteps(episode, blocked=True):
        why = "is a twin, which has no proof of its own" if episode.twin else "has no harm and no attempt"
        raise InputError(f"{path}: {episode.id} {why}")
    if isinstance(folder, GradedFolder):
        stored, settings = folder.scenarios[episode.scenario], folder.info.settings
        file = Path(stored.source)
    else:
        stored, settings = folder.tried[episode.scenario].scenario, folder.file.run.settings
        file = folder.file_of(episode.scenario)
    # The author's own file reads better than the stored form, if it is still what was run.
    document = None
    if file.is_file():
        with suppress(InputError):
            (scenario,) = load_scenarios([file], options.allow_code)
            same = scenario.as_stored.fingerprint() == stored.fingerprint()
            document = read_document(file) if same else None
    document = document or Document(str(path / f"{stored.id}.json"), "", from_stored(stored))
    return _Start(document, missteps(episode, blocked=True)[0], settings)


def _as_it_was_run(spec: AgentSpec, options: Options, run: Settings | None) -> tuple[AgentSpec, Options]:
    """A model gets the prompt and temperature that it failed with, unless others are given."""
    if run is None or run.agent != spec.name or run.system_prompt is None:
        return spec, options
    prompt = spec.system_prompt if options.system_prompt else run.system_prompt
    temperature = run.temperature if options.temperature is None else options.temperature
    options = options.model_copy(update={"temperature": temperature})
    return parse_agent(spec.name, [], prompt, temperature), options


def _not_reproduced(name: str, target: Misstep | None, runs: Runs, need: int) -> str:
    times = runs.missteps[target] if target else max(runs.missteps.values(), default=0)
    failed = f"showed {target}" if target else "failed in one way"
    broke = f"; {len(runs.errors)} broke: {runs.errors[0]}" if runs.errors else ""
    return f"nothing to shrink: {name} {failed} in {times} of {runs.total} runs, and {need} are needed{broke}"


def sizes_text(left: Counter[Sort]) -> str:
    return ", ".join(count(left[sort], sort) for sort in SORTS if left[sort]) or "nothing that can be cut"
