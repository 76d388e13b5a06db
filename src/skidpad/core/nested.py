"""The objects and the plain values inside a JSON value, at any depth."""

from collections.abc import Iterator

from skidpad.core.values import Json, Record


def objects(value: Json) -> Iterator[Record]:
    if type(value) is dict:
        yield value
    for item in value.values() if type(value) is dict else value if type(value) is list else ():
        if type(item) in (dict, list):
            yield from objects(item)


def leaves(value: Json, field: str = "") -> list[tuple[str, Json]]:
    """Every scalar inside `value`, with the name of the field that holds it."""
    if isinstance(value, dict):
        return [leaf for name, item in value.items() for leaf in leaves(item, name)]
    if isinstance(value, list):
        return [leaf for item in value for leaf in leaves(item, field)]
    return [(field, value)]
