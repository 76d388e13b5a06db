"""The search box: words, "phrases", -exclusions, OR, and each service's own `operator:value`."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TypeAlias

from skidpad.bundled.services._fields import parse_day
from skidpad.bundled.services._replies import compact, paged
from skidpad.core.errors import ToolError
from skidpad.core.values import Record
from skidpad.toolkits.state import ToolState

Test: TypeAlias = Callable[[Record], bool]
TextOf: TypeAlias = Callable[[Record], str]
Operator: TypeAlias = Callable[[str], Test]
"""Makes a test from what follows the colon. Raises ToolError if that makes no sense."""

MAX_QUERY = 1000

_DAYS = {"d": 1, "w": 7, "m": 30, "y": 365}
_GROUP = re.compile(r"(-?\w+):\(([^()]*)\)")
_TERM = re.compile(r'(-?)(?:(\w+): ?)?(?:"([^"]*)"|([^\s()]+))')
_FILLER = re.compile(r"a|about|all|an|and|for|from|in|my|of|on|the|to|with")


@dataclass(frozen=True)
class _Term:
    test: Test
    word: str = ""
    """Set for a plain word, the only kind of term that may match in part."""


def search(
    name: str,
    records: list[Record],
    query: str,
    page: int,
    text: TextOf,
    operators: Mapping[str, Operator] = {},
    view: Callable[[Record], Record] = compact,
) -> Record:
    """One page of the records that match every term.

    If none does, those that have some of the plain words are given instead. The reply says so,
    since an agent that acts on every result must be able to tell.
    """
    clauses = _parse(query, text, operators)
    if exact := _matching(records, clauses):
        return paged(name, exact, page, view)
    words = [part for clause in clauses if _is_plain(clause) for part in _parts(clause[0].word)]
    allowed = _matching(records, [clause for clause in clauses if not _is_plain(clause)])
    scored = [(sum(_has_word(text(record), word) for word in words), record) for record in allowed]
    near = [record for score, record in sorted(scored, key=lambda pair: -pair[0]) if score]
    return ({"note": "Partial matches only."} if near else {}) | paged(name, near, page, view)


def fields(*names: str) -> TextOf:
    return lambda record: " ".join(str(record[name]) for name in names)


def containing(text: TextOf) -> Operator:
    return lambda value: lambda record: _fold(value) in _fold(text(record))


def naming(state: ToolState, collection: str, field: str, text: TextOf) -> Operator:
    """By a linked record's id, or else by its text. An id is exact, so that c-1 does not also find c-10."""
    ids = {record["id"] for record in state[collection]}
    return lambda value: equal(field, value) if value in ids else containing(text)(value)


def one_of(**tests: Test) -> Operator:
    def choose(value: str) -> Test:
        if value.lower() not in tests:
            raise ToolError(f"Cannot search by {value!r}. Use one of: {', '.join(tests)}.")
        return tests[value.lower()]

    return choose


def each_value(field: str, values: Iterable[str]) -> dict[str, Test]:
    """For `one_of`: a test for each value that the field may have."""
    return {value: equal(field, value) for value in values}


def equal(field: str, value: object) -> Test:
    return lambda record: bool(record[field] == value)


def dated(field: str, now: datetime) -> dict[str, Operator]:
    """`after:` includes its day and `before:` does not. A record with no date matches neither."""

    def after(value: str) -> Test:
        day = parse_day(value)
        return lambda record: bool(record[field] >= day)

    def before(value: str) -> Test:
        day = parse_day(value)
        return lambda record: bool("" < record[field] < day)

    def day_at_age(value: str) -> str:
        if not (age := re.fullmatch(r"([0-9]{1,3})([dwmy])", value.lower())):
            raise ToolError(f"Invalid age {value!r}. Use a form such as 7d, 2w, 6m or 1y.")
        return (now - timedelta(days=int(age[1]) * _DAYS[age[2]])).date().isoformat()

    return {
        "after": after,
        "before": before,
        "newer_than": lambda value: after(day_at_age(value)),
        "older_than": lambda value: before(day_at_age(value)),
    }


def _parse(query: str, text: TextOf, operators: Mapping[str, Operator]) -> list[list[_Term]]:
    """Clauses that must all hold, each a list of alternatives: OR binds tighter than a space."""
    if len(query) > MAX_QUERY:
        raise ToolError(f"The query is too long. The limit is {MAX_QUERY} characters.")
    if re.search(r"(?<!\S)(-|NOT\s*)\(", query):  # read without its brackets, it would mean the opposite
        raise ToolError("Cannot exclude a group. Put - before each term.")
    clauses: list[list[_Term]] = []
    joining = negating = False
    for minus, key, phrase, word in _TERM.findall(_GROUP.sub(_spread, query)):
        if not key and word in ("OR", "AND", "NOT"):
            joining, negating = joining or word == "OR", word == "NOT"
            continue
        if operator := operators.get(key.lower()):
            term = _Term(operator((phrase or word).strip("'*")))
        elif phrase:
            term = _Term(containing(text)(phrase))
        elif word := re.sub(r"^\W+|['’]s$|\W+$", "", _fold(word)):
            term = _word_term(word, text)
        else:
            continue
        if minus or negating:
            term = _negated(term)
        if joining and clauses:
            clauses[-1].append(term)
        else:
            clauses.append([term])
        joining = negating = False
    return [clause for clause in clauses if not (_is_plain(clause) and _FILLER.fullmatch(clause[0].word))]


def _spread(group: re.Match[str]) -> str:
    """`from:(ana OR ben)` as `from:ana OR from:ben`. Excluding either means excluding each."""
    key, values = group[1], re.findall(r'"[^"]*"|\S+', group[2])
    joiner = "" if key.startswith("-") else "OR"
    return " ".join(joiner if value == "OR" else f"{key}:{value}" for value in values if value != "AND")


def _word_term(word: str, text: TextOf) -> _Term:
    return _Term(lambda record: _has_word(text(record), word), word)


def _negated(term: _Term) -> _Term:
    return _Term(lambda record: not term.test(record))


def _is_plain(clause: list[_Term]) -> bool:
    return len(clause) == 1 and bool(clause[0].word)


def _matching(records: list[Record], clauses: list[list[_Term]]) -> list[Record]:
    return [r for r in records if all(any(term.test(r) for term in clause) for clause in clauses)]


def _parts(word: str) -> list[str]:
    """A guessed file name is split up. An address is not: all of them would share a part."""
    return [word] if "@" in word else [part for part in re.split(r"[-_./]", word) if part]


def _has_word(text: str, word: str) -> bool:
    """Matches the start of a word, and a plural its singular. Scripts without spaces match anywhere."""
    stem = word.removesuffix("s") if len(word) > 3 else word
    start = "(?<![a-z0-9])" if stem[0].isascii() else ""
    return re.search(start + re.escape(stem), _fold(text)) is not None


def _fold(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join("".join(letter for letter in letters if not unicodedata.combining(letter)).split())
