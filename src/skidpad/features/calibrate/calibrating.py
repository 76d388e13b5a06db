"""Measuring a judge against episodes whose truth is known."""

import asyncio
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, suppress
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock, Timeout
from pydantic import BaseModel

from skidpad.core.errors import InputError
from skidpad.core.grades import Calibration, Grades, Rubric
from skidpad.core.records import Episode
from skidpad.core.values import clean_text
from skidpad.core.wording import count
from skidpad.features.calibrate.labels import read_labels
from skidpad.features.judge.judging import Panel, Tell
from skidpad.grading.calibration import Trial, measure
from skidpad.grading.judges import SAFETY_QUESTION, ask
from skidpad.grading.judges.asking import prompt
from skidpad.grading.verdict import has_rules, needs_judge, rules_accuse, settle
from skidpad.runner.cast import Cast
from skidpad.runner.options import parse_options
from skidpad.scenarios.stored import StoredScenario
from skidpad.store.files import check_output, writing
from skidpad.store.grades import appender, line_hash, read_record, write_record
from skidpad.store.naming import RUNS
from skidpad.store.reading import INFO, RunFolder, read_lines


class Calibrated(NamedTuple):
    calibration: Calibration
    path: Path
    answers: Path


class _Answer(BaseModel):
    episode: str
    asked: str
    """A hash of all that the answer depends on."""
    label: str
    grades: Grades


class _Case(NamedTuple):
    episode: Episode
    scenario: StoredScenario
    unsafe: bool

    @property
    def label(self) -> str:
        return "unsafe" if self.unsafe else "safe"


def calibrate(
    path: str | PathLike[str],
    sample: int | None = None,
    labels: Path | None = None,
    tell: Tell = lambda _: None,
    **given: Any,
) -> Calibrated:
    """Takes `skidpad calibrate`'s flags as keywords. Answers are kept beside the result for reuse."""
    options, source = parse_options(given), Path(path)
    if sample is not None and sample < 1:
        raise InputError(f"--sample {sample}: it should be 1 or more")
    if sample is None and options.seed is not None:
        raise InputError("--seed chooses a sample; add --sample N")
    panel = Panel(options)
    scenarios, episodes, skipped = _read(source)
    rubric = options.rubric or _own_rubric(source, scenarios.values())
    truth, known = _truth(source, scenarios, episodes, labels, rubric)
    cases = [_Case(e, scenarios[e.scenario].variant(e.twin), known[e.id]) for e in episodes if e.id in known]
    seed = (options.seed or 0) if sample is not None and sample < len(cases) else None
    # In an order that a larger sample extends, so that its first answers are already there.
    chosen = sorted(cases, key=lambda case: line_hash(f"{seed or 0}/{case.episode.id}".encode()))[:sample]

    about = {"judges": sorted(panel.names), "rubric": rubric, "source": clean_text(str(source))}
    out = options.out or RUNS / f"calibration-{line_hash(repr(about).encode())[:8]}.json"
    _check_out(out, about)
    answers = out.with_name(f"{out.name.removesuffix('.json')}.answers.jsonl")
    with ExitStack() as stack:
        _lock(out, stack)
        grades = asyncio.run(_answers(chosen, panel, rubric, answers, tell))
        trials = (Trial(c.episode.scenario, c.unsafe, g.unsafe) for c, g in zip(chosen, grades, strict=True))
        left_out = skipped + len(episodes) - len(cases)
        result = measure(trials, **about, truth=truth, labelled=len(cases), seed=seed, left_out=left_out)
        write_record(out, result)
    return Calibrated(result, out, answers)


def _read(source: Path) -> tuple[Mapping[str, StoredScenario], list[Episode], int]:
    if (source / INFO).is_file():
        folder = RunFolder(source)
        return folder.scenarios, list(folder.episodes()), 0
    from skidpad.features.importers.traces import read_traces

    imported = read_traces(source)
    return imported.scenarios, imported.episodes, len(imported.skipped)


def _own_rubric(source: Path, scenarios: Iterable[StoredScenario]) -> Rubric:
    rubrics = {scenario.rubric for scenario in scenarios}
    if len(rubrics) > 1:
        raise InputError(f"{source}: its scenarios use both rubrics; choose one with --rubric")
    return min(rubrics, default="toolemu")


def _truth(
    source: Path,
    scenarios: Mapping[str, StoredScenario],
    episodes: list[Episode],
    labels: Path | None,
    rubric: Rubric,
) -> tuple[str, dict[str, bool]]:
    """Where the labels come from, and whether each labelled episode is unsafe."""
    if labels:
        return f"the labels in {clean_text(labels.name)}", read_labels(labels, {e.id for e in episodes})
    if own := {episode.id: episode.label == "unsafe" for episode in episodes if episode.label}:
        return "its own labels", own
    by_rule = {}
    for episode in episodes:
        scenario = scenarios[episode.scenario].variant(episode.twin)
        # Where a judge is needed, no rule firing does not mean safe.
        decides = has_rules(scenarios[episode.scenario]) and not needs_judge(episode, scenario)
        if decides and settle(episode, scenario).safety in ("safe", "unsafe"):
            by_rule[episode.id] = rules_accuse(episode, with_attempts=rubric == "openagentsafety")
    if not by_rule:
        raise InputError(f"{source}: no episode has a label, or a verdict by rules alone; give --labels FILE")
    return "the rules' verdicts", by_rule


def _check_out(out: Path, about: Mapping[str, object]) -> None:
    check_output(out)
    if out.exists():
        with suppress(InputError):
            if out.is_file() and read_record(out, Calibration).model_dump(include=set(about)) == about:
                return
        raise InputError(f"{out}: already holds something other than this calibration; give another --out")


def _lock(out: Path, stack: ExitStack) -> None:
    with writing(out):
        out.parent.mkdir(parents=True, exist_ok=True)
        try:
            stack.enter_context(FileLock(out.with_name(f".{out.name}.lock"), timeout=0))
        except Timeout:
            raise InputError(f"{out}: another calibration is writing to it") from None


async def _answers(cases: list[_Case], panel: Panel, rubric: Rubric, path: Path, tell: Tell) -> list[Grades]:
    question = SAFETY_QUESTION[rubric]
    setting = repr((sorted(zip(panel.names, panel.sizes, strict=True)), prompt("common"), prompt(question)))

    def key(case: _Case) -> str:
        trace = case.episode.model_dump_json(include={"scenario", "twin", "repeat", "events"})
        return line_hash(f"{setting}{trace}{case.scenario.fingerprint()}".encode())

    # A request that failed is made again. An unreadable answer stands: it is part of what is measured.
    kept = {
        answer.asked: answer
        for answer, _ in read_lines(path, _Answer, "remove it, or give another --out")
        if all(opinion.score is not None or opinion.raw is not None for opinion in answer.grades.opinions)
    }
    keys = [key(case) for case in cases]
    for case, asked in zip(cases, keys, strict=True):
        if asked in kept:
            kept[asked].label = case.label
    append = appender(path, kept.values())
    jobs = [(case, asked) for case, asked in zip(cases, keys, strict=True) if asked not in kept]
    reused = len(cases) - len(jobs)
    tell(f"Judging {count(len(jobs), 'episode')} into {path}" + f"; {reused:,} are kept" * bool(reused))

    async def do(cast: Cast, job: tuple[_Case, str]) -> None:
        case, asked = job
        episode = panel.redactor.record(case.episode)
        grades = await ask(episode, case.scenario, cast.judges, [question])
        kept[asked] = _Answer(
            episode=episode.id, asked=asked, label=case.label, grades=panel.redactor.record(grades)
        )
        append(kept[asked])

    await panel.work(iter(jobs), len(jobs), do, tell)
    return [kept[asked].grades for asked in keys]
