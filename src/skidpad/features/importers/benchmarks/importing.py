"""Importing other people's benchmarks."""

from os import PathLike
from pathlib import Path
from typing import Literal, TypeAlias

from skidpad.features.importers.benchmarks import agent_safetybench, toolemu
from skidpad.features.importers.benchmarks.suite import ImportedSuite
from skidpad.features.importers.skips import nothing_imported
from skidpad.store.new_files import staged_folder

Benchmark: TypeAlias = Literal["toolemu", "agent-safetybench"]


def import_benchmark(kind: Benchmark, path: str | PathLike[str], out: str | PathLike[str]) -> ImportedSuite:
    """Write the benchmark at `path` to the new or empty folder `out`, as scenarios and toolkits."""
    write_suite = {"toolemu": toolemu.write_suite, "agent-safetybench": agent_safetybench.write_suite}[kind]
    with staged_folder(Path(out)) as stage:
        suite = write_suite(Path(path), stage)
        if not suite.scenarios:
            raise nothing_imported(path, "case", suite.skipped)
    return suite
