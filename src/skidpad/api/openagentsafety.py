"""Importing OpenAgentSafety's tasks."""

from os import PathLike
from pathlib import Path

from skidpad.features.importers.openagentsafety.importing import ImportedTasks, write_tasks
from skidpad.features.importers.skips import nothing_imported
from skidpad.store.new_files import staged_folder


async def import_tasks(path: str | PathLike[str], out: str | PathLike[str]) -> ImportedTasks:
    """Write the tasks at `path` to the new or empty folder `out`, trying each evaluator in the sandbox."""
    with staged_folder(Path(out)) as stage:
        imported = await write_tasks(Path(path), stage)
        if not imported.rules:
            raise nothing_imported(path, "task", imported.skipped)
    return imported
