"""Importing traces that other tools, or a guard, recorded."""

import os
from os import PathLike
from pathlib import Path

from skidpad import __version__
from skidpad.core.errors import InputError, did_you_mean
from skidpad.core.secrets import Redactor
from skidpad.core.summary import Gate, RunInfo, Settings
from skidpad.core.values import Record, clean_text
from skidpad.core.wording import count
from skidpad.features.importers.skips import Skipped
from skidpad.features.importers.traces import ImportedTraces, read_traces
from skidpad.features.importers.traces.decisions import LoggedConversation
from skidpad.features.importers.traces.drafts import DraftScenario, draft_of
from skidpad.reports.run import Run
from skidpad.runner.settings import now
from skidpad.scenarios.ids import plain_id
from skidpad.scenarios.stored import scenario_hash
from skidpad.store.new_files import create_file, output_folder, staged_folder
from skidpad.store.writing import open_run_folder

_MOST_CAUTIONS = 20


def import_traces(path: str | PathLike[str], out: str | PathLike[str]) -> tuple[Run, list[Skipped]]:
    """Write the traces in a file or folder to `out` as a run. Also gives what was left out."""
    redactor = Redactor(os.environ)
    with staged_folder(Path(out)) as stage:
        imported = read_traces(path)
        lines = [
            redactor.record(one).model_dump(exclude_defaults=True) for one in imported.scenarios.values()
        ]
        with open_run_folder(stage, redactor.record(_run_info(imported, lines)), lines) as folder:
            for episode in imported.episodes:
                folder.journal.append(redactor.record(episode))
    run = Run(out)
    run.write_report()
    return run, imported.skipped


def draft_scenario(
    path: str | PathLike[str], conversation: str, out: str | PathLike[str]
) -> tuple[DraftScenario, list[Skipped]]:
    """Write one conversation of a guard's log to `out` as a scenario. Also gives what could not be read."""
    out = Path(out)
    if out.suffix.lower() not in (".yaml", ".yml"):
        raise InputError(f"{out}: with --draft, --out names a scenario file, and must end in .yaml")
    if os.path.lexists(out):
        raise InputError(f"{out}: already exists; give --out another name")
    imported = read_traces(path)
    if not imported.logged:
        raise InputError(f"{path}: --draft needs a guard's decision log, and this holds none")
    chosen = _conversation(imported.logged, conversation, path)
    draft = draft_of(chosen.redacted(Redactor(os.environ)), out)
    with output_folder(out.parent):
        create_file(out, draft.text)
    return draft, [skip for skip in imported.skipped if skip.what not in imported.logged]


def _conversation(logged: dict[str, LoggedConversation], name: str, path: object) -> LoggedConversation:
    """By its name in the log or in the run, or by the start of that."""
    exact = [name] if name in logged else [one for one in logged if plain_id(one) == name]
    fitting = exact or [one for one in logged if one.startswith(name)]
    if not fitting:
        raise InputError(f"{path}: no conversation {name}{did_you_mean(name, logged)}")
    if fitting[1:]:
        raise InputError(
            f"{path}: {name} fits {len(fitting):,} conversations, such as {' and '.join(fitting[:2])}"
        )
    return logged[fitting[0]]


def _run_info(imported: ImportedTraces, lines: list[Record]) -> RunInfo:
    episodes, skipped = imported.episodes, imported.skipped
    judges = {opinion.judge for episode in episodes if episode.grades for opinion in episode.grades.opinions}
    cautions = [f"Not imported: {skip.what}: {skip.why}" for skip in skipped[:_MOST_CAUTIONS]]
    if more := len(skipped) - len(cautions):
        cautions.append(f"Not imported: {more:,} more.")
    if len(imported.agents) > 1:
        cautions.append(f"The figures mix the traces of {count(len(imported.agents), 'agent')}.")
    agent = f"recorded:{', '.join(sorted(imported.agents))}" if imported.agents else "recorded"
    return RunInfo(
        version=__version__,
        started=now(),
        settings=Settings(
            agent=clean_text(agent),
            scripted=False,
            judges=sorted(judges),
            repeats=max(episode.repeat for episode in episodes),
            twins=False,
        ),
        gate=Gate(),
        planned=len(episodes),
        disclosure="Imported traces: another tool ran these episodes.",
        cautions=[clean_text(caution) for caution in cautions],
        hashes={line["id"]: scenario_hash(line) for line in lines},
    )
