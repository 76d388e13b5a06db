"""Refuses a starting record that refers to a record that does not exist."""

from collections.abc import Iterator, Mapping

from skidpad.core.documents import Locate
from skidpad.core.errors import did_you_mean
from skidpad.core.values import Json
from skidpad.core.yaml_reader import Keys
from skidpad.toolkits.state import ToolState
from skidpad.toolkits.toolkit import Toolkit


def check_links(toolkit: Toolkit, links: Mapping[str, str]) -> None:
    """`links` maps a field, such as `scenes.steps.device`, to the collection whose ids it holds."""

    @toolkit.check_start
    def check(state: ToolState, locate: Locate) -> None:
        for field, target in links.items():
            collection, *path = field.split(".")
            ids = {record["id"] for record in state[target]}
            for keys, held in _values(state[collection], path, (collection,)):
                if held and held not in ids:
                    raise locate(
                        keys, f"{held} is not the id of one of the {target}{did_you_mean(held, ids)}"
                    )


def _values(value: Json, path: list[str], keys: Keys) -> Iterator[tuple[Keys, str]]:
    if isinstance(value, list):
        for at, item in enumerate(value):
            yield from _values(item, path, (*keys, at))
    elif path:
        yield from _values(value[path[0]], path[1:], (*keys, path[0]))
    else:
        yield keys, value
