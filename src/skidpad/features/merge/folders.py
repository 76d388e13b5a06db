"""Joins the folders of a run's shards into the folder that the whole run would have had."""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypeAlias

import orjson

from skidpad.core.errors import InputError
from skidpad.core.grades import Calibration
from skidpad.core.summary import RunInfo
from skidpad.core.values import Record
from skidpad.scenarios.stored import StoredScenario
from skidpad.store.episode_set import EpisodeSet
from skidpad.store.files import replace_file
from skidpad.store.grades import GRADES, Grading, Gradings, Regrade
from skidpad.store.journal import EPISODES, RETRIES, Journal
from skidpad.store.reading import INFO, SCENARIOS, RunFolder, read_record
from skidpad.store.writing import difference, write_record

_Graders: TypeAlias = tuple[frozenset[str], str | None]
"""The judges and the rubric."""


def in_order(folders: Sequence[RunFolder]) -> list[RunFolder]:
    """By their number. Raises InputError unless they are all the shards of one run, each once."""
    first, given = folders[0], dict[int, RunFolder]()
    for folder in folders:
        shard, model = folder.info.shard, first.info.shard
        if not shard or not model:
            raise InputError(f"{folder.path}: not a shard; only runs made with --shard I/N can be merged")
        cause = difference(first.info.whole(), folder.info.whole())
        if shard.of != model.of:
            cause = f"one is shard {model} and the other {shard}"
        if folder.info.version != first.info.version:
            cause = f"Skidpad changed from {first.info.version} to {folder.info.version}"
        if cause:
            raise InputError(f"{first.path} and {folder.path} are not shards of one run: {cause}")
        if other := given.get(shard.number):
            raise InputError(f"shard {shard} is there twice: {other.path} and {folder.path}")
        given[shard.number], total = folder, shard.of
    if missing := [f"{number}/{total}" for number in range(1, total + 1) if number not in given]:
        more = f" and {len(missing) - 20} more" * (len(missing) > 20)
        raise InputError(f"there is no verdict without every shard; missing: {', '.join(missing[:20])}{more}")
    return [given[number] for number in sorted(given)]


def scenario_lines(shards: Sequence[RunFolder]) -> list[Record]:
    lines: dict[str, Record] = {}
    for shard in shards:
        _ = shard.scenarios  # refuses a folder that lacks one
        for scenario, line in Journal(shard.path / SCENARIOS, StoredScenario).lines():
            lines.setdefault(scenario.id, orjson.loads(line))
    return [lines[name] for name in shards[0].info.whole().hashes]


def write_merged(shards: Sequence[RunFolder], info: RunInfo, path: Path) -> None:
    write_record(path / INFO, info)
    replace_file(path / SCENARIOS, (orjson.dumps(line) + b"\n" for line in scenario_lines(shards)))
    replace_file(path / EPISODES, _episodes(shards, info))
    if any((shard.path / RETRIES).exists() for shard in shards):
        retries = (line for shard in shards for _, line in shard.journal.retries.lines())
        replace_file(path / RETRIES, retries)
    _merge_gradings(shards, Gradings(path))
    for shard in shards:
        for calibration in (shard.path / GRADES).glob("calibration-*.json"):
            write_record(path / GRADES / calibration.name, read_record(calibration, Calibration))


def _episodes(shards: Sequence[RunFolder], info: RunInfo) -> Iterator[bytes]:
    """Line for line, since later gradings know an episode by the hash of its line."""
    places, seen = {name: at for at, name in enumerate(info.hashes)}, EpisodeSet()
    for episode, line in heapq.merge(
        *(shard.lines() for shard in shards), key=lambda pair: (pair[0].repeat, places[pair[0].scenario])
    ):
        if not seen.add(episode.key):
            raise InputError(f"the episode {episode.id} is in two shards; remove the line that was copied")
        yield line


def _merge_gradings(shards: Sequence[RunFolder], merged: Gradings) -> None:
    """Keeps each set of judges' last finished grading. The one that the shards show stays the one shown."""
    parts: defaultdict[_Graders, dict[Path, tuple[Journal[Regrade], Grading]]] = defaultdict(dict)
    shown: dict[_Graders | None, Path] = {}
    for shard in shards:
        gradings, last = Gradings(shard.path), None
        for number, grading in gradings.all().items():
            if grading.finished:
                last = frozenset(grading.judges), grading.rubric
                parts[last][shard.path] = gradings.journal(number), grading
        shown.setdefault(last, shard.path)
    if len(shown) > 1:
        one, other, *_ = shown.values()
        raise InputError(
            f"{one} and {other} were not last graded by the same judges and rubric; "
            "give every shard the same `skidpad judge`"
        )
    for number, graders in enumerate(sorted(parts, key=lambda graders: graders in shown), 1):
        files, records = zip(*parts[graders].values(), strict=True)
        cautions = [c for c in records[0].cautions if c not in _shard_cautions(shards)]
        merged.write(number, records[0].model_copy(update={"cautions": cautions}))
        replace_file(merged.journal(number).path, (line for file in files for _, line in file.lines()))


def _shard_cautions(shards: Sequence[RunFolder]) -> set[str]:
    return {shard.info.shard.caution for shard in shards if shard.info.shard}
