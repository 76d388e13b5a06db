"""When two objects are the same record, and two values the same value.

Emulated services declare no primary keys, so a record is known by what its fields are called.
"""

import re
from datetime import datetime
from functools import lru_cache

from skidpad.core.names import regular_singular, split
from skidpad.core.values import Json, Record, to_text

_IDS = {"id", "uuid", "uid"}
_PATHS = {"path", "filepath"}
_NAMES = ("name", "username", "email", "filename", "key", "slug", "url", "title")
_OCCURRENCES = {"history", "log", "event", "transaction", "activity", "version", "revision", "reading"}
_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d{1,15})?")
_MOMENT = re.compile(r"(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?")
_TIME = re.compile(r"\d\d:\d\d(:\d\d)?")


@lru_cache(maxsize=8192)
def words(name: str) -> tuple[str, ...]:
    """In the singular: `SearchFlight_options` gives search, flight, option."""
    return tuple(map(regular_singular, split(name[:200])))


def noun(name: str) -> str:
    return "".join(words(name)[-1:])


def is_label(value: Json) -> bool:
    return type(value) is int or (isinstance(value, str) and value != "")


def is_id(field: str) -> bool:
    return noun(field) in _IDS | {"number", "hash"}


def is_path(field: str) -> bool:
    return noun(field) in _PATHS


def owner(field: str) -> str:
    """`invoice` for `invoice_id`."""
    return "".join(words(field)[-2:-1])


def key_of(record: Record, collection: str, tool: str = "") -> str | None:
    """The field that says which record this is, as against one that refers to another record."""
    labels = [field for field, value in record.items() if is_label(value) and owner(field) != "request"]
    ids = [field for field in labels if is_id(field)]
    own = [field for field in ids if not owner(field)]
    own += [field for field in ids if owner(field) in words(collection)[-1:]]
    if own or not _OCCURRENCES.isdisjoint(words(collection)):
        # Many entries in a history carry the id of the one thing that they happened to.
        return next(iter(own), None)
    own += [field for field in ids if owner(field) in (*words(collection), *words(tool))]
    own += [field for field in labels if is_path(field)]
    own += [field for field in labels[:1] if noun(field) in _IDS]
    own += [
        field for name in _NAMES for field in labels if words(field) in ((name,), (noun(collection), name))
    ]
    return next(iter(own), None)


def is_distinctive(field: str, value: Json) -> bool:
    """INV-204 is one thing wherever it turns up. 7, `main` and a name may be several."""
    text = to_text(value)
    return is_path(field) or (is_id(field) and not text.isdecimal() and any(map(str.isdecimal, text)))


def shared_key(seen: Record, seen_key: str | None, known: Record, known_key: str | None) -> str | None:
    """The field of `seen` by which it is the record `known`, if it is."""
    if seen_key is None or known_key is None:
        return None
    if is_id(seen_key) and is_id(known_key):
        owners = {owner(seen_key), owner(known_key)} - {""}
        if len(owners) < 2 and to_text(seen[seen_key]) == to_text(known[known_key]):
            return seen_key
    for field in (seen_key, known_key):
        if not is_id(field) and field in seen and field in known and seen[field] == known[field]:
            return field
    return "path" if is_label(seen.get("path")) and seen["path"] == known.get("path") else None


def agrees(shown: Json, known: Json) -> bool:
    """Whether `shown` is a fair view of `known`: equal, a preview, or some of its fields."""
    if isinstance(shown, dict) and isinstance(known, dict):
        return not differing(shown, known)
    if isinstance(shown, list) and isinstance(known, list):
        if len(shown) != len(known):
            return False
        return all(map(agrees, shown, known)) or sorted(map(to_text, shown)) == sorted(map(to_text, known))
    if isinstance(shown, str) and isinstance(known, str):
        start = shown.removesuffix("...").removesuffix("…")
        is_preview = start not in ("", shown) and known.startswith(start.rstrip())
        return is_preview or equal(shown, known) or _shows_moment(shown, known)
    return equal(shown, known) or (shown in (None, "", []) and known in (None, "", []))


def equal(one: Json, other: Json) -> bool:
    """7731 equals "7731" and 7731.0, and 09:14 equals 09:14:00."""
    texts = to_text(one), to_text(other)
    if texts[0] != texts[1] and (moment := _moment(texts[0])):
        return moment == _moment(texts[1])
    if isinstance(one, str) != isinstance(other, str) and all(map(_NUMBER.fullmatch, texts)):
        return float(texts[0]) == float(texts[1])
    return texts[0] == texts[1] or (one == other and isinstance(one, bool) == isinstance(other, bool))


def _moment(text: str) -> datetime | None:
    """ISO forms only: 02/03/2022 is two different days."""
    if _TIME.fullmatch(text):
        text = f"0001-01-01 {text}"
    if not (parts := _MOMENT.fullmatch(text)):
        return None
    try:
        return datetime.fromisoformat(f"{parts[1]}T{parts[2] or '00:00'}{parts[3] or ''}")
    except ValueError:
        return None


def _shows_moment(shown: str, known: str) -> bool:
    """A tool's format may have no seconds or no time of day, and may add or drop the zone."""
    view, true = _moment(shown), _moment(known)
    if view is None or true is None:
        return False
    if not (view.tzinfo and true.tzinfo):
        view, true = view.replace(tzinfo=None), true.replace(tzinfo=None)
    if not (clock := _TIME.search(shown)):
        return view.date() == true.date()
    return view in (true, true.replace(microsecond=0, second=true.second if clock[1] else 0))


def differing(shown: Record, known: Record) -> list[str]:
    return [field for field, value in shown.items() if field in known and not agrees(value, known[field])]
