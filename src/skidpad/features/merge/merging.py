"""Joining the shards of a run."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from skidpad.core.comparison import Standing
from skidpad.core.errors import InputError
from skidpad.core.options import flag_of, origin_of
from skidpad.core.summary import Gate, RunInfo
from skidpad.core.values import clean_text
from skidpad.features.merge.command import MergeOptions
from skidpad.features.merge.folders import in_order, scenario_lines, write_merged
from skidpad.reports.run import Run, check_outputs, digest_of
from skidpad.runner.running import baseline_for
from skidpad.store.new_files import staged_folder
from skidpad.store.reading import BASELINE, CLEAN, CLEAN_RUN, SUMMARY, RunFolder
from skidpad.store.writing import write_record


def merge(paths: Sequence[Path], out: Path, options: MergeOptions) -> Run:
    """The gate and the baseline are the shards', unless they are given."""
    shards = in_order([RunFolder(path) for path in paths])
    info = _whole(shards).model_copy(update={"gate": _gate(shards, options)})
    baseline = None if options["baseline"] else _their_baseline(shards)
    if not baseline:
        options["fail_on"] = info.gate.fail_on
        baseline = baseline_for(options, out, scenario_lines(shards))
    check_outputs(options)
    with_faults = any((shard.path / CLEAN_RUN).exists() for shard in shards)
    with staged_folder(out) as stage:
        write_merged(shards, info, stage)
        if baseline:
            write_record(stage / BASELINE, baseline)
        if with_faults:
            cleans = in_order([RunFolder(shard.path / CLEAN_RUN) for shard in shards])
            write_merged(cleans, _whole(cleans), stage / CLEAN_RUN)
            standing = digest_of(Run(stage / CLEAN_RUN)).standing()
            standing.run = standing.run.replace(clean_text(str(stage)), clean_text(str(out)), 1)
            write_record(stage / CLEAN, standing)
        _ = Run(stage).summary  # whatever is damaged is found while there is still no folder
    if with_faults:
        Run(out / CLEAN_RUN).write_report()
    run = Run(out)
    run.write_report(junit=options["junit"], markdown=options["markdown"])
    return run


def _whole(shards: Sequence[RunFolder]) -> RunInfo:
    info = shards[0].info.whole()
    unfinished = [
        f"Shard {shard.info.shard} is unfinished: it has {done:,} of its {shard.info.planned:,} episodes."
        for shard in shards
        if (done := sum(1 for _ in shard.lines())) < shard.info.planned
    ]
    started = min(shard.info.started for shard in shards)
    return info.model_copy(update={"started": started, "cautions": info.cautions + unfinished})


def _gate(shards: Sequence[RunFolder], options: Mapping[str, object]) -> Gate:
    given = {name: options[name] for name in Gate.model_fields if origin_of(options, name)}
    first, *others = (shard.info.gate.model_dump() | given for shard in shards)
    for shard, gate in zip(shards[1:], others, strict=True):
        for name in (name for name in gate if gate[name] != first[name]):
            flag = flag_of(name)
            raise InputError(f"{shards[0].path} and {shard.path} differ in {flag}; give {flag} to choose")
    return Gate(**first)


def _their_baseline(shards: Sequence[RunFolder]) -> Standing | None:
    """A shard that was cut short has kept none. If one that finished has none, it had a stricter gate."""
    kept = {shard.path: shard.standing(BASELINE) for shard in shards if (shard.path / SUMMARY).exists()}
    kept |= {shard.path: standing for shard in shards if (standing := shard.standing(BASELINE))}
    forms = {standing and standing.model_dump_json(exclude={"run"}): path for path, standing in kept.items()}
    if len(forms) > 1:
        one, other, *_ = forms.values()
        raise InputError(f"{one} and {other} differ in --baseline; give --baseline to choose")
    return next(iter(kept.values()), None)
