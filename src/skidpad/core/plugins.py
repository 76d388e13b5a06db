"""What installed packages add to Skidpad, through entry points. The bundled content is found the same way."""

from collections import defaultdict
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal, TypeAlias

from skidpad.core.errors import InputError, did_you_mean

Kind: TypeAlias = Literal[
    "suite", "toolkit", "world", "agent", "model", "check", "section", "generator", "diagnostic"
]
"""A plug-in of the kind `suite` is listed in the group `skidpad.suites`, and so on."""


@cache
def _installed() -> dict[str, dict[str, list[EntryPoint]]]:
    found: dict[str, dict[str, list[EntryPoint]]] = defaultdict(dict)
    every = entry_points()
    for group in every.groups:
        for entry in every.select(group=group) if group.startswith("skidpad.") else ():
            found[group].setdefault(entry.name, []).append(entry)
    return found


def plugin_names(kind: Kind) -> list[str]:
    return sorted(_installed()[f"skidpad.{kind}s"])


def _entry(kind: Kind, name: str) -> EntryPoint:
    entries = _installed()[f"skidpad.{kind}s"].get(name)
    if not entries:
        raise InputError(f"no {kind} {name} is installed{did_you_mean(name, plugin_names(kind))}")
    if entries[1:]:
        packages = " and ".join(sorted(entry.dist.name for entry in entries if entry.dist))
        raise InputError(f"the packages {packages} each add a {kind} named {name}; uninstall one")
    return entries[0]


@cache
def load_plugin(kind: Kind, name: str) -> Any:
    """A plug-in is imported only when it is used, so a broken one stops nothing else."""
    entry = _entry(kind, name)
    try:
        loaded = entry.load()
    except (Exception, SystemExit) as error:  # noqa: BLE001 - another package's code may raise anything
        cause = f"{type(error).__name__}: {error}"
        raise InputError(f"the {kind} {name} ({entry.value}) cannot be loaded: {cause}") from None
    if kind in ("agent", "model") and not callable(loaded):
        raise InputError(f"the entry point of the {kind} {name} must name a function")
    return loaded


def plugin_path(kind: Kind, name: str) -> Path:
    """The folder of the package, or the file of the module, that the entry point names."""
    module = _entry(kind, name).module
    try:
        spec = find_spec(module)
    except (Exception, SystemExit) as error:  # noqa: BLE001 - it imports the packages above the module
        raise InputError(f"the {kind} {name} cannot be loaded: {type(error).__name__}: {error}") from None
    if spec is None:
        raise InputError(f"the {kind} {name} cannot be loaded: there is no module {module}")
    return Path(next(iter(spec.submodule_search_locations or ()), None) or str(spec.origin))
