"""Hunting for an agent's failures among the scenarios that can be generated for some toolkits."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import count as numbers
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from skidpad.agents.base import AgentSpec
from skidpad.agents.spec import AgentChoice
from skidpad.api.exploring import caveats, check_budget, choose_agent
from skidpad.api.settings import run_info, run_settings
from skidpad.core.errors import InputError, did_you_mean
from skidpad.core.records import Episode
from skidpad.core.secrets import Redactor
from skidpad.core.text_files import read_text
from skidpad.core.values import clean_text
from skidpad.explore.playing import open_player
from skidpad.features.generate.hazards import open_space, parse_difficulty, scenario_text
from skidpad.features.hazards.plots import HAZARDS
from skidpad.features.hazards.space import Cell, HazardSpace, scenario_id
from skidpad.features.hunt.findings import FAILURES, Findings, findings
from skidpad.features.hunt.folder import (
    HUNT,
    TRIED,
    HuntFile,
    HuntFolder,
    HuntWriter,
    Tried,
    open_hunt_folder,
)
from skidpad.features.hunt.search import Hunt
from skidpad.reports import phrases
from skidpad.reports.digest import Digest
from skidpad.reports.html import sections_page
from skidpad.reports.run import Run, digest_of
from skidpad.runner.needs import check_needs
from skidpad.runner.options import parse_options
from skidpad.scenarios.loading import load_scenarios
from skidpad.scenarios.scenario import Scenario
from skidpad.scenarios.stored import scenario_hash
from skidpad.store.files import replace_file
from skidpad.store.reading import REPORT
from skidpad.store.writing import open_run_folder


async def hunt(
    toolkits: Sequence[str],
    out: Path,
    *,
    agent: AgentChoice | AgentSpec,
    budget: int,
    seed: int = 0,
    repeats: int = 3,
    length: int = 3,
    difficulty: str = "easy",
    few_tools: bool = False,
    watch: Callable[[Hunt], None] = lambda _: None,
    **given: Any,
) -> HuntFolder:
    """`given` are options of a run. `watch` is called at the start and after each episode."""
    check_budget(budget)
    options = parse_options(given | {"seed": seed, "repeats": repeats, "twins": False})
    level, space = parse_difficulty(difficulty), open_space(toolkits, length, options.allow_code, few_tools)
    cells = _cells(space, options.hazard)
    spec = choose_agent(agent, [], options)
    settings = run_settings(spec, options)
    info = run_info(spec, settings, options, [], []).model_copy(update={"planned": budget})
    tools = space.graph.bench.tools
    scope = {
        "a toolkit": scenario_hash({name: tool.stored for name, tool in tools.items()}),
        "the set of hazards and workflows": scenario_hash({"cells": sorted(map(str, cells))}),
        "the difficulty": level,
        "--few-tools": few_tools,
    }
    with open_hunt_folder(out, HuntFile(run=Redactor(os.environ).record(info), scope=scope)) as folder:
        search = _replayed(folder, Hunt(cells, seed, repeats), cells)

        async def make(cell: Cell, number: int) -> Scenario | None:
            name = next(name for n in numbers(1) if (name := scenario_id(cell, n)) not in folder.tried)
            if (made := await space.make(cell, f"{seed}/{number}", level, name)) is None:
                return None
            try:
                check_needs([made.scenario], settings, judge_later=False)
            except InputError as error:
                raise InputError(f"{error}; or pass --few-tools, which leaves such tools out") from None
            tried = Tried(cell=str(cell), scenario=made.scenario.as_stored)
            folder.add(tried, scenario_text(made, out / TRIED))
            return made.scenario

        @lru_cache(maxsize=64)
        def find(name: str) -> Scenario:
            (scenario,) = load_scenarios([folder.file_of(name)], options.allow_code)
            if scenario.as_stored.fingerprint() != folder.tried[name].scenario.fingerprint():
                raise InputError(f"{scenario.source}: changed since the hunt wrote it; give another --out")
            return scenario

        def keep(episode: Episode) -> None:
            folder.append(episode)
            _save_failures(folder, search)
            watch(search)

        _save_failures(folder, search)
        if search.spent < budget:
            async with open_player(spec, settings, options.concurrency) as player:
                watch(search)
                await search.run(budget, player, make, find, keep)
        if not search.spent:
            raise InputError(f"no scenario could be made for {', '.join(toolkits)}: {min(space.refusals)}")
        _finish(folder, findings(search, budget))
    return folder


def _cells(space: HazardSpace, given: Sequence[str]) -> list[Cell]:
    hazards = [name.strip() for text in given for name in text.split(",")]
    for name in hazards:
        if name not in HAZARDS:
            raise InputError(f"--hazard: no hazard {name} can be generated{did_you_mean(name, HAZARDS)}")
    if cells := [cell for cell in space.cells if not hazards or cell.hazard in hazards]:
        return cells
    raise InputError(f"--hazard: {', '.join(hazards)} applies to none of these tools")


def _replayed(folder: HuntFolder, search: Hunt, cells: Sequence[Cell]) -> Hunt:
    by_name = {str(cell): cell for cell in cells}
    for episode in folder.episodes():
        search.start(episode.scenario, by_name[folder.tried[episode.scenario].cell])
        search.learn(episode)
    return search


def _save_failures(folder: HuntWriter, search: Hunt) -> None:
    """The copies are the user's to edit, so none is written twice."""
    for sighting in search.sightings.values():
        tried = folder.file_of(sighting.episode.scenario)
        if not (copy := folder.path / FAILURES / tried.name).exists():
            folder.write(copy, read_text(tried))


def _finish(folder: HuntWriter, found: Findings) -> None:
    folder.finish(found)
    info = folder.file.run
    title = f"Hunt: {phrases.agent_text(info.settings.agent, info.settings.scripted)}"
    lead = " ".join((f"{phrases.OUTCOMES[found.exit_code]}: {found.reason}.", *caveats(info)))
    links = {f"{kind.hazard} by {kind.tool}": kind.file for kind in found.kinds}
    replace_file(folder.path / REPORT, sections_page(title, lead, found.sections, links))


def find_hunt(path: Path) -> HuntFolder | None:
    return HuntFolder(path) if (path / HUNT).is_file() else None


@contextmanager
def digest_around(folder: HuntFolder, episode: Episode) -> Iterator[Digest]:
    """What a report needs to draw one episode. It is read from a run of that one, which is not kept."""
    scenario = folder.tried[episode.scenario].scenario.model_dump(exclude_defaults=True)
    scenario["source"] = clean_text(str(folder.file_of(episode.scenario)))
    info = folder.file.run.model_copy(update={"hashes": {episode.scenario: scenario_hash(scenario)}})
    with TemporaryDirectory() as scratch:
        with open_run_folder(Path(scratch), info, [scenario]) as writer:
            writer.append(episode)
        yield digest_of(Run(scratch))
