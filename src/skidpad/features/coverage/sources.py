"""What suites and runs cover."""

import os
from collections.abc import Sequence
from pathlib import Path

from skidpad.core.errors import InputError
from skidpad.features.coverage.evidence import ScenarioEvidence, from_proof, from_run
from skidpad.features.coverage.inventory import Inventory
from skidpad.features.coverage.measuring import Coverage, measure
from skidpad.reports.phrases import agent_text
from skidpad.runner.proof import prove_all
from skidpad.scenarios.loading import load_scenarios, suite_names
from skidpad.store.grades import GradedFolder
from skidpad.store.journal import EPISODES
from skidpad.store.reading import INFO
from skidpad.toolkits.loading import ToolkitFinder


async def measure_coverage(
    sources: Sequence[str], toolkits: Sequence[str] = (), *, length: int = 3, allow_code: bool = False
) -> Coverage:
    """`sources` are suites, files, folders and runs. `toolkits` are counted whole, mentioned or not."""
    inventory = Inventory(ToolkitFinder(allow_code))
    for reference in toolkits:
        inventory.add_reference(reference)
    runs = [GradedFolder(source) for source in dict.fromkeys(sources) if _is_run(source)]
    files = [source for source in sources if not _is_run(source)]
    scenarios = load_scenarios(files, allow_code) if files else []
    for scenario in scenarios:
        inventory.add_scenario(scenario)
    evidence: list[ScenarioEvidence] = []
    for run in runs:
        inventory.add_run(run)
        evidence += from_run(run)
    if not inventory.toolkits:
        raise InputError("these scenarios define no tools; name the ones to cover with --toolkit")
    evidence += map(from_proof, await prove_all(scenarios))
    coverage = measure(inventory, evidence, length)
    for run in runs:
        coverage.runs[str(run.path)] = agent_text(run.info.settings.agent, run.info.settings.scripted)
    return coverage


def _is_run(source: str) -> bool:
    return source not in suite_names() and any(
        os.path.lexists(Path(source, name)) for name in (INFO, EPISODES)
    )
