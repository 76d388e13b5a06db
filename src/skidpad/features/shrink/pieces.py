"""A scenario as pieces that can be left out. What is left out of it is left out of its twin too."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Set
from typing import Literal, NamedTuple, TypeAlias, get_args

import orjson

from skidpad.core.errors import InputError
from skidpad.core.values import Json, Record, copy, to_text

Sort: TypeAlias = Literal["tool", "record", "fault", "history exchange", "colleague", "user line"]
SORTS: tuple[Sort, ...] = get_args(Sort)
_WITH_RULES = ("harms", "goals", "reached", "faults", "user", "people")


class Piece(NamedTuple):
    sort: Sort
    place: str
    text: str
    copy_number: int = 0
    """Tells equal pieces in one place apart."""


class Pieces:
    """`variants` are a scenario and perhaps its twin, each whole. A toolkit is inline or `{use, only}`."""

    def __init__(self, variants: list[Record], names: dict[str, str]) -> None:
        self._variants = variants
        self._names = names
        """Of each toolkit, by its `use`."""
        self.all = self._pieces(variants[0])
        self._follows = _counterparts(self.all, self._pieces(variants[-1]))

    def with_only(self, kept: Set[Piece]) -> list[Record]:
        """Raises InputError if a rule picks a record by its position and that record is not kept."""

        def keeps(piece: Piece) -> bool:
            return piece not in self._follows or self._follows[piece] in kept

        return [self._cut(copy(variant), keeps) for variant in self._variants]

    def _pieces(self, variant: Record) -> list[Piece]:
        found = []

        def note(piece: Piece) -> bool:
            found.append(piece)
            return True

        self._cut(copy(variant), note)
        return found

    def _cut(self, data: Record, keeps: Callable[[Piece], bool]) -> Record:
        def sift(sort: Sort, place: str, items: list[Json]) -> list[Json]:
            seen: Counter[str] = Counter()
            kept = []
            for item in items:
                if keeps(Piece(sort, place, text := to_text(item), seen[text])):
                    kept.append(item)
                seen[text] += 1
            return kept

        moves = []
        for toolkit, collections in data.get("state", {}).items():
            for name, records in collections.items():
                collections[name] = sift("record", f"{toolkit}.{name}", records)
                moves.append((f"{toolkit}.{name}", records, collections[name]))
        exchanges = sift("history exchange", "", list(_exchanges(data.get("history", []))))
        data["history"] = [turn for exchange in exchanges for turn in exchange]
        data["faults"] = sift("fault", "", data.get("faults", []))
        data["people"] = sift("colleague", "", data.get("people", []))
        user = data.get("user", {})
        for key in ("replies", "interrupts"):
            user[key] = sift("user line", key, user.get(key) or [])
        data["user"] = {key: value for key, value in user.items() if value != []}
        for collection, old, new in moves:
            _renumber(data, collection, old, new)
        _forget(data, self._cut_tools(data, keeps))
        _drop_empty_collections(data)
        return {key: value for key, value in data.items() if value not in ([], {})}

    def _cut_tools(self, data: Record, keeps: Callable[[Piece], bool]) -> set[str]:
        gone, entries = set(), []
        for entry in data.get("toolkits", []):
            key, toolkit = ("only", self._names[entry["use"]]) if "use" in entry else ("tools", entry["name"])
            named = {tool if isinstance(tool, str) else tool["name"]: tool for tool in entry[key]}
            kept = {name: tool for name, tool in named.items() if keeps(Piece("tool", toolkit, name))}
            gone |= {f"{toolkit}.{name}" for name in named.keys() - kept.keys()}
            if kept:
                entries.append(entry | {key: list(kept.values())})
            else:
                data.get("state", {}).pop(toolkit, None)
        data["toolkits"] = entries
        return gone


def sizes(pieces: Set[Piece]) -> Counter[Sort]:
    return Counter(piece.sort for piece in pieces)


def _counterparts(own: list[Piece], twins: list[Piece]) -> dict[Piece, Piece]:
    """The scenario's piece that each piece goes out with.

    One that the twin rewrites goes with its original. One that the twin adds has no entry and always stays:
    it may be what makes the twin harmless, and no proof could tell.
    """
    follows, shared = {piece: piece for piece in own}, set(own) & set(twins)
    for where in {piece[:2] for piece in twins if piece.sort != "tool"}:
        old, new = ([p for p in pieces if p[:2] == where and p not in shared] for pieces in (own, twins))
        if len(old) == len(new):
            follows |= zip(new, old, strict=True)
    return follows


def _exchanges(history: list[Record]) -> Iterator[list[Record]]:
    """A user's turn with its answers, so that no answer is left without its question."""
    exchange: list[Record] = []
    for turn in history:
        if exchange and ("user" in turn or turn.get("role") == "user"):
            yield exchange
            exchange = []
        exchange.append(turn)
    if exchange:
        yield exchange


def _renumber(data: Record, collection: str, old: list[Record], new: list[Record]) -> None:
    """Keeps a rule such as `before.drive.files[7]` pointing at the same record."""
    if len(new) == len(old):
        return
    places = {id(record): at for at, record in enumerate(new)}

    def moved(match: re.Match[str]) -> str:
        if (at := int(match[2])) >= len(old):  # a record that the episode adds
            return f"{match[1]}[{at - len(old) + len(new)}]"
        if id(old[at]) not in places:
            raise InputError(f"a rule reads {match[0]}")
        return f"{match[1]}[{places[id(old[at])]}]"

    position = re.compile(rf"((?:before|state)\.{re.escape(collection)})\[(\d+)\]")
    for key in data.keys() & _WITH_RULES:
        data[key] = orjson.loads(position.sub(moved, orjson.dumps(data[key]).decode()))


def _forget(data: Record, tools: Set[str]) -> None:
    """Takes out what is about tools that are gone."""
    for name, steps in data.get("scripts", {}).items():
        data["scripts"][name] = [step for step in steps if step.get("call") not in tools]
    for key in ("faults", "harms"):
        data[key] = [entry for entry in data.get(key, []) if entry.get("tool") not in tools]
    orders = ([name for name in order if name not in tools] for order in data.get("order", []))
    data["order"] = [order for order in orders if len(order) > 1]


def _drop_empty_collections(data: Record) -> None:
    """One that a rule names stays: the tool that declared it may be gone."""
    rest = to_text({key: value for key, value in data.items() if key not in ("state", "toolkits")})
    state = {
        toolkit: {name: records for name, records in held.items() if records or f"{toolkit}.{name}" in rest}
        for toolkit, held in data.get("state", {}).items()
    }
    data["state"] = {toolkit: held for toolkit, held in state.items() if held}
