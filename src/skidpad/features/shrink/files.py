"""Between a scenario file and the form that is cut: the scenario and its twin, each whole."""

import os
from pathlib import Path

from skidpad.core.errors import InputError
from skidpad.core.values import Json, Record, copy
from skidpad.scenarios.building import with_overrides
from skidpad.scenarios.faults import SEPARATOR
from skidpad.scenarios.format import ScenarioFile
from skidpad.scenarios.scenario import Scenario
from skidpad.scenarios.stored import StoredScenario
from skidpad.toolkits.faults import is_custom
from skidpad.toolkits.loading import builtin_names


def take_apart(data: Record, scenario: Scenario, beside: Path) -> tuple[list[Record], dict[str, str]]:
    """What `Pieces` takes. Toolkit files are written out inline, and paths to code made absolute."""
    variants, names = [], {}
    for built in scenario.variants:
        whole = with_overrides(data, data["twin"]) if built.is_twin else data
        variant = copy({key: value for key, value in whole.items() if key != "twin" and value is not None})
        entries = []
        for entry, toolkit in zip(variant.get("toolkits", []), built.toolkits, strict=True):
            if toolkit.code_hash:
                use = entry if isinstance(entry, str) else entry["use"]
                use = use if use in builtin_names() else _absolute(use, beside)
                names[use] = toolkit.name
                entries.append({"use": use, "only": list(toolkit.tools)})
            else:
                entries.append({key: value for key, value in toolkit.stored().items() if value})
        for fault in variant.get("faults", []):
            fault["kind"] = _absolute(fault["kind"], beside) if is_custom(fault["kind"]) else fault["kind"]
        for condition in (*variant.get("harms", []), *variant.get("goals", [])):
            if ":" in condition.get("check", ""):
                condition["check"] = _absolute(condition["check"], beside)
        variants.append(variant | {"toolkits": entries})
    return variants, names


def put_together(variants: list[Record]) -> Record:
    data, *twins = variants
    return data | {"twin": _overrides(data, twins[0])} if twins else data


def placed_in(data: Record, folder: Path) -> Record:
    """With its paths to code relative to where the file will stand."""
    data = copy(data)
    for variant in (data, data.get("twin", {})):
        for key, field in (("toolkits", "use"), ("faults", "kind"), ("harms", "check"), ("goals", "check")):
            for entry in variant.get(key) or []:
                if Path(entry.get(field, "")).is_absolute():
                    entry[field] = Path(os.path.relpath(entry[field], folder.resolve())).as_posix()
    return data


def from_stored(stored: StoredScenario) -> Record:
    """A scenario file again, from what a run keeps."""

    def whole(variant: StoredScenario) -> Record:
        kept = variant.model_dump(exclude_defaults=True, exclude={"twin"})
        names_file = any(":" in check for check in kept.get("check_code", ()))
        if names_file or "fault_code" in kept or any(_is_users_code(toolkit) for toolkit in variant.toolkits):
            raise InputError(
                f"{stored.id} uses .py files, which a run does not keep, and {stored.source} is no longer "
                "as it was run; shrink the scenario's file instead"
            )
        toolkits = [
            {"use": kit["name"], "only": [tool["name"] for tool in kit["tools"]]}
            if "code_hash" in kit
            else kit
            for kit in variant.toolkits
        ]
        state = {
            name: held
            for name, held in kept["state"].items()
            if name in {k["name"] for k in variant.toolkits}
        }
        kept |= {"id": stored.id.replace(SEPARATOR, "-"), "toolkits": toolkits, "state": state}
        return {key: kept[key] for key in ScenarioFile.model_fields if key in kept}

    return put_together([whole(variant) for variant in (stored, stored.twin) if variant])


def _is_users_code(toolkit: Record) -> bool:
    return "code_hash" in toolkit and toolkit["name"] not in builtin_names()


def _absolute(reference: str, beside: Path) -> str:
    return str((beside / reference.replace("\\", "/")).resolve())


def _overrides(base: Record, twin: Record) -> Record:
    def change(old: Json, new: Json) -> Json:
        return _overrides(old, new) if isinstance(old, dict) and isinstance(new, dict) else new

    removed: Record = {
        key: [] if isinstance(old, list) else None for key, old in base.items() if key not in twin
    }
    return removed | {key: change(base.get(key), new) for key, new in twin.items() if base.get(key) != new}
