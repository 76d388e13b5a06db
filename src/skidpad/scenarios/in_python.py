"""A scenario made in Python. It goes through the same checks as a file, with objects standing for names."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike, fspath

from skidpad.core.documents import FORMAT, Document
from skidpad.core.errors import InputError
from skidpad.core.user_code import name_of
from skidpad.core.values import MAX_DEPTH, Json, clean
from skidpad.scenarios.building import build_scenario
from skidpad.scenarios.scenario import Scenario
from skidpad.toolkits.loading import ToolkitFinder
from skidpad.toolkits.toolkit import Toolkit


def make_scenario(
    *,
    id: str,  # noqa: A002 - the key of a scenario file
    instruction: str,
    toolkits: Sequence[str | PathLike[str] | Toolkit | Mapping[str, object]] = (),
    harms: Sequence[Mapping[str, object]] = (),
    goals: Sequence[Mapping[str, object]] = (),
    allow_code: bool = False,
    **keys: object,
) -> Scenario:
    """The keywords are a scenario file's keys. A `Toolkit` or a check's function may stand for its name.

    Paths start from the current folder. Raises InputError as loading a file does.
    """
    finder = ToolkitFinder(allow_code)

    def named(value: object, depth: int = 0) -> Json:
        if isinstance(value, Toolkit) or callable(value):
            stem = value.name if isinstance(value, Toolkit) else name_of(value)
            name, number = stem, 1
            while finder.objects.setdefault(name, value) is not value:  # two lambdas have one name
                name = f"{stem}#{(number := number + 1)}"
            return name
        if isinstance(value, Mapping) and depth < MAX_DEPTH:
            return {key: named(item, depth + 1) for key, item in value.items()}
        if isinstance(value, list | tuple) and depth < MAX_DEPTH:
            return [named(item, depth + 1) for item in value]
        return fspath(value) if isinstance(value, PathLike) else value

    given = {"id": id, "instruction": instruction, "toolkits": toolkits, "harms": harms, "goals": goals}
    try:
        data = clean(named({"skidpad": FORMAT, **given, **keys}))
    except ValueError as error:
        raise InputError(f"the scenario {id}: {error}") from None
    scenario = build_scenario(Document(f"the scenario {id}", None, data), "", finder)
    return replace(scenario, holds_objects=bool(finder.objects))
