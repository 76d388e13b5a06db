"""A rule that is tested again and again in one episode, at a cost that follows what is new.

It gives what the plain rule gives, for three reasons. A part's body reads only its own item, so its answer
for a list is its answers for the list's pieces, combined. Putting a part's value in its place changes no
expression. And on any error, in a piece or in the rest, the plain rule is asked instead. The one difference
is that the engine's limit on loop steps is reached later, so a rule may answer where the plain one gives up.
"""

from collections.abc import Collection, Mapping
from functools import lru_cache

import orjson

from skidpad.core.errors import RuleError
from skidpad.core.rule_parts import ANSWERS, ITEMS, Part, split
from skidpad.core.rules import Rule
from skidpad.core.values import Json

_SMALL = 1000
"""Bytes. Items that come down to so little, such as some records' `id` and `status`, often come again."""


class RunningRule:
    """`logs` names the variables that are only appended to. Any other may change in any way."""

    def __init__(self, rule: Rule, logs: Collection[str]) -> None:
        self._rule = rule
        parts, self._rest = split(rule) or ((), rule)
        self._followers = [_Follower(part, part.path[0] in logs) for part in parts]
        self._is_arithmetic = self._rest.reads == {ANSWERS} and all(part.kind != "last" for part in parts)

    def holds(self, facts: Mapping[str, Json]) -> bool:
        if self._followers:
            try:
                answers = [follower.answer(facts) for follower in self._followers]
                if self._is_arithmetic:
                    return _holds_for(self._rest, *answers)
                return self._rest.holds({**facts, ANSWERS: answers})
            except (RuleError, LookupError, TypeError):
                pass
        return self._rule.holds(facts)


@lru_cache(maxsize=4096, typed=True)
def _holds_for(rest: Rule, *answers: int) -> bool:
    return rest.holds({ANSWERS: list(answers)})


@lru_cache(maxsize=4096)
def _recalled(macro: Rule, items: bytes) -> Json:
    return macro.value({ITEMS: orjson.loads(items)})


class _Follower:
    """One part's answer for the items seen so far."""

    def __init__(self, part: Part, is_log: bool) -> None:
        self._part = part
        self._is_log = is_log
        self._stem = b"["
        """Those items as JSON, less the closing bracket. Not kept for a log."""
        self._restart()

    def _restart(self) -> None:
        self._seen = 0
        self._answer: int = 0 if self._part.kind == "filter" else self._part.kind == "all"

    def answer(self, facts: Mapping[str, Json]) -> Json:
        kind, path, macro, fields = self._part
        items: Json = facts
        for name in path:
            items = items[name]
        if type(items) is not list:
            raise TypeError("only a list can be followed")
        if macro is None:
            return len(items) if kind == "size" else items[-1]
        if not self._is_log:
            stem = orjson.dumps(items)[:-1]
            if stem != self._stem and not stem.startswith(self._stem + b","):
                self._restart()
            self._stem = stem
        is_decided = kind != "filter" and self._answer == (kind == "exists")
        if not is_decided and (new := items[self._seen :]):
            if fields is not None:  # the engine's time goes into converting what it is given
                new = [{f: one[f] for f in fields if f in one} if type(one) is dict else one for one in new]
            few = orjson.dumps(new)
            answer = _recalled(macro, few) if len(few) <= _SMALL else macro.value({ITEMS: new})
            self._answer = self._answer + answer if kind == "filter" else answer
            self._seen = len(items)
        return self._answer
