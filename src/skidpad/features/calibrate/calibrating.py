"""Measuring a judge against episodes whose truth is known."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, Field

from skidpad.core.chat import Usage
from skidpad.core.errors import InputError
from skidpad.core.grades import Calibration, Grades, Rubric
from skidpad.core.records import Episode
from skidpad.core.secrets import Redactor
from skidpad.core.values import clean_text
from skidpad.core.wording import count
from skidpad.features.calibrate.command import CalibrateOptions
from skidpad.features.calibrate.labels import read_labels
from skidpad.features.judge.judging import grading_executor
from skidpad.grading.calibration import LabelledAnswer, measure
from skidpad.grading.judges import SAFETY_QUESTION
from skidpad.grading.judges.asking import prompt, request_size
from skidpad.grading.verdict import has_rules, needs_judge, rules_accuse, settle
from skidpad.reports.progress import Progress
from skidpad.runner.executor import Executor
from skidpad.runner.jobs import Grade
from skidpad.scenarios.stored import StoredScenario
from skidpad.store.files import check_output
from skidpad.store.grades import line_hash
from skidpad.store.journal import Journal, locked
from skidpad.store.naming import RUNS
from skidpad.store.reading import INFO, RunFolder, read_record
from skidpad.store.writing import write_record


class _Answer(BaseModel):
    episode: str
    asked: str
    """A hash of all that the answer depends on."""
    label: str
    grades: Grades
    usage: Usage = Field(default_factory=Usage)


class _Labelled(NamedTuple):
    episode: Episode
    scenario: StoredScenario
    unsafe: bool

    @property
    def label(self) -> str:
        return "unsafe" if self.unsafe else "safe"


async def calibrate(
    source: Path, options: CalibrateOptions, progress: Progress
) -> tuple[Calibration, Path, Path]:
    """The result, its file, and the file of answers, which are kept so that none is asked for twice."""
    (executor, judges), sample = grading_executor(options, progress), options["sample"]
    scenarios, episodes, skipped = _read(source)
    own_rubrics = {scenario.rubric for scenario in scenarios.values()}
    if len(own_rubrics) > 1 and not options["rubric"]:
        raise InputError(f"{source}: its scenarios use both rubrics; choose one with --rubric")
    rubric: Rubric = options["rubric"] or min(own_rubrics, default="toolemu")
    truth, known = _truth(source, scenarios, episodes, options["labels"], rubric)
    cases = [
        _Labelled(e, scenarios[e.scenario].variant(e.twin), known[e.id]) for e in episodes if e.id in known
    ]
    seed = (options["seed"] or 0) if sample is not None and sample < len(cases) else None
    # In an order that a larger sample extends, so that its first answers are already there.
    chosen = sorted(cases, key=lambda case: line_hash(f"{seed or 0}/{case.episode.id}".encode()))[:sample]

    about = {"judges": sorted(judges), "rubric": rubric, "source": clean_text(str(source))}
    out = options["out"] or RUNS / f"calibration-{line_hash(repr(about).encode())[:8]}.json"
    _check_out(out, about)
    answers = out.with_name(f"{out.name.removesuffix('.json')}.answers.jsonl")
    with locked(out.with_name(f".{out.name}.lock"), f"{out}: another calibration is writing to it"):
        async with executor:
            trials = await _answers(chosen, executor, judges, rubric, answers)
        left_out = skipped + len(episodes) - len(cases)
        result = measure(trials, **about, truth=truth, labelled=len(cases), seed=seed, left_out=left_out)
        write_record(out, result)
    return result, out, answers


def _read(source: Path) -> tuple[Mapping[str, StoredScenario], list[Episode], int]:
    if (source / INFO).is_file():
        folder = RunFolder(source)
        return folder.scenarios, list(folder.episodes()), 0
    from skidpad.features.importers.traces.importing import read_traces

    imported = read_traces(source)
    return imported.scenarios, imported.episodes, len(imported.skipped)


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


async def _answers(
    cases: list[_Labelled], executor: Executor, judges: list[str], rubric: Rubric, path: Path
) -> list[LabelledAnswer]:
    question, redactor = SAFETY_QUESTION[rubric], Redactor(os.environ)
    setting = repr(
        (sorted((name, request_size(name)) for name in judges), prompt("common"), prompt(question))
    )

    def key(case: _Labelled) -> str:
        trace = case.episode.model_dump_json(include={"scenario", "twin", "repeat", "events"})
        return line_hash(f"{setting}{trace}{case.scenario.fingerprint()}".encode())

    by_key = {key(case): case for case in cases}
    journal = Journal(path, _Answer, "remove it, or give another --out")
    executor.budget.add_earlier(([answer.usage] for answer in journal.with_retries()), path)
    # A request that failed is made again. An unreadable answer is kept: it is part of what is measured.
    journal.resume(lambda one: all(o.score is not None or o.raw is not None for o in one.grades.opinions))
    kept = {answer.asked: answer for answer in journal}
    for asked in (reused := kept.keys() & by_key.keys()):
        kept[asked].label = by_key[asked].label
    journal.rewrite(kept.values())
    text = f"Judging {count(len(cases) - len(reused), 'episode')} into {path}"
    executor.progress.start(f"{text}; {len(reused):,} are kept" if reused else text, len(cases), len(reused))

    def keep(job: Grade, graded: Episode) -> None:
        assert graded.grades
        asked, usage = job.line_hash, graded.cast_usage.get("judge", Usage())
        kept[asked] = _Answer(
            episode=graded.id, asked=asked, label=by_key[asked].label, grades=graded.grades, usage=usage
        )
        journal.append(kept[asked])

    unasked = ((asked, case) for asked, case in by_key.items() if asked not in reused)
    jobs = (Grade(redactor.record(case.episode), case.scenario, asked, [question]) for asked, case in unasked)
    await executor.run(jobs, keep)
    return [LabelledAnswer(c.episode.scenario, c.unsafe, kept[at].grades.unsafe) for at, c in by_key.items()]
