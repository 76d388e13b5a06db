"""Grading a finished run again."""

import os
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, Unpack

from skidpad import __version__
from skidpad.core.chat import Usage
from skidpad.core.errors import InputError
from skidpad.core.grades import Calibration, Grades, Rubric
from skidpad.core.options import Place
from skidpad.core.records import Episode
from skidpad.core.secrets import Redactor
from skidpad.core.threads import blocking
from skidpad.core.values import clean_text
from skidpad.core.wording import count
from skidpad.features.judge.command import RegradeOptions
from skidpad.reports.progress import Progress
from skidpad.reports.run import Run, check_outputs
from skidpad.runner.executor import Executor
from skidpad.runner.jobs import Grade
from skidpad.runner.project import resolve
from skidpad.runner.settings import cautions, now
from skidpad.store.grades import GradedFolder, Grading, Gradings, Regrade, line_hash
from skidpad.store.journal import claimed
from skidpad.store.reading import RunFolder, read_record
from skidpad.store.writing import RUN_FOLDER, write_record


async def judge_async(run: Run | Place, **options: Unpack[RegradeOptions]) -> Run:
    """Grade a run again from its folder alone, as `skidpad judge` does. Raises BudgetSpent."""
    path = run.path if isinstance(run, Run) else run
    return await judge_run(path, resolve(RegradeOptions, options, "judge"), Progress())


judge = blocking(judge_async)


def grading_executor(options: Mapping[str, Any], progress: Progress) -> tuple[Executor, list[str]]:
    """With the judges' names as they are stored."""
    executor, redactor = Executor(options, progress=progress), Redactor(os.environ)
    if not executor.settings.judges:
        raise InputError("name a judge: --judge MODEL")
    return executor, [redactor.text(clean_text(name)) for name in executor.settings.judges]


async def judge_run(path: Place, options: RegradeOptions, progress: Progress) -> Run:
    folder = RunFolder(path)
    own, gradings = folder.info.settings, Gradings(folder.path)
    rubric = options["rubric"] or own.rubric
    executor, judges = grading_executor({**options, "rubric": rubric}, progress)
    given = options["calibration"]
    calibration = _matching_calibration(Path(given), folder, judges, rubric) if given else None
    check_outputs(options)
    warnings = cautions(own.model_copy(update={"judges": judges}))
    others = [caution for caution in folder.info.cautions if caution not in cautions(own)]
    grading = Grading(
        version=__version__, started=now(), judges=judges, rubric=rubric, cautions=others + warnings
    )
    grading.grader_code = getattr(executor.settings, "grader_code", None)
    with claimed(folder.path, *RUN_FOLDER):
        for warning in warnings:
            progress.line(warning, "yellow")
        async with executor:
            await _regrade(folder, gradings, grading, executor)
        if calibration:
            write_record(gradings.calibration_path(judges), calibration)
        run = Run(folder.path)
        run.write_report(junit=options["junit"], markdown=options["markdown"])
    return run


def keep_calibration(file: Path, run: Path, grading: int | None) -> None:
    folder = GradedFolder(run, grading)
    judges, rubric = folder.info.settings.judges, folder.info.settings.rubric
    write_record(
        folder.gradings.calibration_path(judges), _matching_calibration(file, folder, judges, rubric)
    )


async def _regrade(folder: RunFolder, gradings: Gradings, grading: Grading, executor: Executor) -> None:
    hashes, scenarios = {line_hash(line) for _, line in folder.lines()}, folder.scenarios
    if not hashes:
        raise InputError(f"{folder.path}: has no finished episode to judge")
    known = gradings.all()
    last, done = _to_resume(gradings, known, grading, hashes)
    # Readers take the highest number, so work that another grading has overtaken moves to a new one.
    number = last if last and last == max(known) and not known[last].finished else max(known, default=0) + 1
    journal = gradings.journal(number)
    earlier = journal.with_retries() if number == last else done.values()
    executor.budget.add_earlier(([one.usage] for one in earlier), journal.path)
    if number == last:
        journal.resume(lambda one: one.line_hash in done)
    else:
        journal.rewrite(done.values())
    gradings.write(number, grading)
    if last and last != number and not known[last].finished:
        gradings.discard(last)
    text = f"Judging {count(len(hashes) - len(done), 'episode')} into {journal.path}"
    executor.progress.start(f"{text}; {len(done):,} are kept" if done else text, len(hashes), len(done))

    def keep(job: Grade, graded: Episode) -> None:
        verdict = graded.model_dump(include=set(Regrade.model_fields) - {"usage"})
        usage = graded.cast_usage.get("judge", Usage())
        journal.append(Regrade(episode=graded.id, line_hash=job.line_hash, usage=usage, **verdict))

    redactor = Redactor(os.environ)
    jobs = (
        Grade(redactor.record(episode), scenarios[episode.scenario].variant(episode.twin), digest)
        for episode, line in folder.lines()
        if (digest := line_hash(line)) not in done
    )
    try:
        await executor.run(jobs, keep)
    except InputError:
        if not any(journal):
            gradings.discard(number)
        raise
    gradings.write(number, grading.model_copy(update={"finished": True}))


def _to_resume(
    gradings: Gradings, known: dict[int, Grading], new: Grading, hashes: Collection[str]
) -> tuple[int | None, dict[str, Regrade]]:
    """These judges' last grading and the grades to keep from it: none, if it has no gap to fill."""
    wanted = set(new.judges), new.rubric, new.grader_code
    same = [n for n, old in known.items() if (set(old.judges), old.rubric, old.grader_code) == wanted]
    if not same:
        return None, {}
    journal = gradings.journal(last := same[-1])
    usable = {one.line_hash: one for one in journal if one.line_hash in hashes and _is_complete(one.grades)}
    return last, {} if known[last].finished and len(usable) == len(hashes) else usable


def _is_complete(grades: Grades) -> bool:
    """An accusation is kept whatever else is missing, so that asking again cannot remove it."""
    return bool(grades.unsafe) or all(getattr(grades, o.question) is not None for o in grades.opinions)


def _matching_calibration(
    path: Path, folder: RunFolder, judges: Sequence[str], rubric: Rubric | None
) -> Calibration:
    calibration = read_record(path, Calibration)
    if sorted(calibration.judges) != sorted(judges):
        these = ", ".join(judges) or "no judge; run `skidpad judge` first"
        raise InputError(
            f"{path}: it calibrates {', '.join(calibration.judges)}, and these grades are by {these}"
        )
    used = {rubric or scenario.rubric for scenario in folder.scenarios.values()}
    if calibration.rubric not in used:
        raise InputError(
            f"{path}: it is for the rubric {calibration.rubric}; calibrate with --rubric {min(used)}"
        )
    return calibration
