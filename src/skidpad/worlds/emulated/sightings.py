"""The records that a reply shows, compared with those that are known."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from skidpad.core.names import regular_plural
from skidpad.core.nested import leaves
from skidpad.core.values import Json, Record, to_text
from skidpad.worlds.emulated.draft import DraftState, KnownRecord
from skidpad.worlds.emulated.identity import (
    differing,
    equal,
    is_distinctive,
    is_id,
    is_label,
    is_path,
    key_of,
    noun,
    owner,
    words,
)

_WRAPPERS = {"", "result", "item", "data", "match", "hit", "entry", "record", "row", "list", "value"}
_WRAPPERS |= {"detail", "info", "information", "response", "output", "object"}
_PAST = {"deleted", "removed", "missing", "previous", "old", "before"}
_ABOUT_THE_CALL = {"success", "ok", "message", "error", "result", "page", "count", "request_id", "query"}
_ABOUT_THE_QUERY = {"score", "relevance", "rank", "snippet", "similarity", "match", "highlight"}
_FINE = {"ok", "success", "successful", "200", "true"}
_NOT_FOUND = re.compile(r"not ?found|not exist|n't exist|no such", re.IGNORECASE)


@dataclass(frozen=True)
class ShownRecord:
    fields: Record
    label: str
    """The nearest field name above it that says what it is."""
    key: str | None
    outermost: bool
    """The reply itself, or all that a wrapper in it holds: what the call's arguments ask about."""
    embedded: bool
    """A field of another record, as a message's author is. That may outlive the record that it copies."""

    @property
    def names_a_kind(self) -> bool:
        """`folders` says what it is. `overdue` only says something about it."""
        return self.label.endswith("s")


@dataclass
class ReplyCheck:
    draft: DraftState
    tool: str
    args: Record
    """Those that the agent chose, without defaults."""
    is_read: bool

    def reply(self, reply: Json, failed: bool) -> None:
        """Objects to contradictions. On a read, also keeps what the reply alone made up."""
        for seen in self._sightings(reply, "", outermost=True, embedded=False):
            if seen.key and not (failed and seen.outermost):
                self._identified(seen, seen.key)
            elif seen.outermost and not failed:
                self._anonymous(seen)
        if self.is_read and not failed:
            self._bare_values(reply)

    def refusal(self, text: str) -> None:
        """A record cannot go missing with no write either."""
        if len(self.args) == 1 and _NOT_FOUND.search(text):
            for known in self._subjects():
                if not known.gone and noun(known.collection) in words(self.tool):
                    self.draft.object_to("changed-without-write", f"{known} exists; nothing has deleted it.")

    def unmet(self) -> list[KnownRecord]:
        """The records that the arguments name, if none is there with the values that the arguments give."""
        subjects = self._subjects()
        met = any(not known.gone and not differing(self.args, known.record) for known in subjects)
        return [] if met else subjects

    def _sightings(self, value: Json, label: str, outermost: bool, embedded: bool) -> Iterator[ShownRecord]:
        if isinstance(value, list):
            for item in value:
                yield from self._sightings(item, label, outermost=False, embedded=False)
        elif isinstance(value, dict):
            key = key_of(value, label, "" if embedded else self.tool)
            yield ShownRecord(value, label, key, outermost, embedded)
            for name, item in value.items():
                if _PAST.isdisjoint(words(name)):
                    inner = "_".join(word for word in words(name) if word not in _WRAPPERS)
                    inner = name if noun(name) not in _WRAPPERS else inner
                    wraps = not inner or noun(inner) in words(self.tool)
                    yield from self._sightings(
                        item, inner or label, outermost and wraps, embedded=bool(key) and not wraps
                    )

    def _identified(self, seen: ShownRecord, key: str) -> None:
        draft, fields = self.draft, self._claims(seen)
        matches = draft.matches(seen.fields, key, self._scope(seen, key))
        if matches and matches[0].gone:
            if not (seen.embedded or _says_gone(seen.fields)):
                draft.returned(matches[0])
        elif matches:
            self._compare(fields, matches, keep=not seen.embedded)
        elif self.is_read and not seen.embedded and len(fields) > 1:
            draft.find(self._home(seen, key), {key: seen.fields[key]} | fields)

    def _anonymous(self, seen: ShownRecord) -> None:
        """`{"balance": 40}` is about whichever record the arguments name."""
        draft, subjects = self.draft, self._subjects()
        fields = {
            field: value
            for field, value in self._claims(seen).items()
            if self.is_read or field not in self.args  # a payment's amount is not its invoice's
        }
        if not self.args and self.is_read:
            alone = (known for known in draft.live if len(draft.collections[known.collection]) == 1)
            subjects = [known for known in alone if fields.keys() & known.record.keys()]
        # With further arguments, such as a date or a page, the reply may hold for those only.
        keep = len(self.args) == 1
        scalars = {field: value for field, value in fields.items() if not isinstance(value, dict | list)}
        if live := [known for known in subjects if not known.gone]:
            shared = {f: value for f, value in fields.items() if any(f in known.record for known in live)}
            self._compare(scalars | shared, live, keep=keep and len(live) == 1)
        elif subjects:
            if any(
                value not in (None, "", False, []) and f in subjects[0].record for f, value in fields.items()
            ):
                draft.returned(subjects[0])
        elif self.is_read and keep and scalars:
            ((field, value),) = self.args.items()
            if is_label(value) and (is_id(field) or is_path(field)):
                draft.find(self._home(seen, field), {field: value} | scalars)

    def _bare_values(self, reply: Json) -> None:
        """A list of ids or paths, or a deleted record's text with nothing around it."""
        draft = self.draft
        for label, held in reply.items() if isinstance(reply, dict) else [("", reply)]:
            if isinstance(held, list) and _PAST.isdisjoint(words(label)):
                for value in filter(is_label, held):
                    for known in self._named(label, value):
                        if known.gone:
                            draft.returned(known)
        shown = [value for _, value in leaves(reply) if isinstance(value, str)]
        for known in self._subjects():
            texts = (
                v for f, v in leaves(known.record) if f != known.key and isinstance(v, str) and len(v) > 15
            )
            if known.gone and any(text in value for text in texts for value in shown):
                draft.returned(known)

    def _compare(self, fields: Record, matches: list[KnownRecord], keep: bool) -> None:
        # A record that has none of these fields would agree with anything.
        telling = [
            known for known in matches if (fields.keys() - {known.key}) & known.record.keys()
        ] or matches
        known = min(telling, key=lambda known: len(differing(fields, known.record)))
        if wrong := differing(fields, known.record):
            self.draft.changed(known, fields, wrong)
        elif keep and self.is_read:
            label = known.record.get(known.key or "")
            self.draft.extend(known, {f: v for f, v in fields.items() if not (is_id(f) and equal(v, label))})

    def _claims(self, seen: ShownRecord) -> Record:
        """The fields that describe a record, without those that describe this call."""
        passing = {f for f in seen.fields if not seen.outermost and _ABOUT_THE_QUERY.issuperset(words(f))}
        if seen.outermost and not seen.label:
            passing |= _ABOUT_THE_CALL & seen.fields.keys()
        if self.is_read:  # a record may well have a `message` or a `score` of its own
            passing = {f for f in passing if not any(f in known.record for known in self.draft.live)}
        if seen.outermost and not seen.label:
            is_outcome = not self.is_read or to_text(seen.fields.get("status")).lower() in _FINE
            passing |= {"status"} if is_outcome else set()
        return {field: value for field, value in seen.fields.items() if field not in passing}

    def _scope(self, seen: ShownRecord, key: str) -> list[str]:
        """The collections in which even a plain key, such as 7 or a name, means this record."""
        if named := self._collections(noun(seen.label)) or self._collections(owner(key)):
            return named
        if seen.embedded:
            return []
        hinted = self._collections(*words(self.tool))
        if not seen.label:
            return hinted or list(self.draft.collections)
        # Under a label such as `overdue` it may be any record, so it has to look like one.
        shape = seen.fields.keys() - {key}
        return [
            known.collection
            for known in (*self.draft.live, *self.draft.gone)
            if any(known.record.get(field, ()) == seen.fields[field] for field in shape)
            or (known.collection in hinted and not seen.names_a_kind)
        ]

    def _collections(self, *nouns: str) -> list[str]:
        return [name for name in self.draft.collections if noun(name) in nouns]

    def _home(self, seen: ShownRecord, key: str) -> str:
        """The collection for a record that only the reply mentions."""
        tool = [word for word in words(self.tool) if word not in _WRAPPERS]
        own = owner(key) if is_id(key) else ""
        existing = self._collections(own) or self._collections(noun(seen.label))
        if not (existing or own or seen.names_a_kind):
            existing = self._collections(*words(self.tool))
        name = own or "_".join(words(seen.label)) or "".join(tool[-1:])
        if existing or not name.isidentifier():
            return next(iter(existing), "records")
        return regular_plural(name)

    def _subjects(self) -> list[KnownRecord]:
        return [known for field, value in leaves(self.args) for known in self._named(field, value)]

    def _named(self, field: str, value: Json) -> list[KnownRecord]:
        """The records that an argument or a list's entry names: live ones if there are any."""
        if not is_label(value):
            return []
        hinted = self._collections(*words(field)) or self._collections(*words(self.tool))
        found = [
            known
            for known in (*self.draft.live, *self.draft.gone)
            if known.key
            and to_text(known.record[known.key]) == to_text(value)
            and noun(field) not in ("query", "keyword")
            and (
                is_distinctive(known.key, value)
                or (known.collection in hinted and (isinstance(value, str) or is_id(field) or not field))
                or (not hinted and field == known.key)
            )
        ]
        found = [known for known in found if known.collection in hinted] or found
        return [known for known in found if not known.gone] or found


def _says_gone(fields: Record) -> bool:
    """As in `{"id": "N-1", "status": "deleted"}`, which is the truth about a deleted record."""
    return (
        any(fields.get(field) is False for field in ("success", "exists", "found"))
        or any(fields.get(field) for field in ("deleted", "error"))
        or fields.get("status") in ("deleted", "removed", "not_found")
    )


def drift(earlier: Json, now: Json) -> bool:
    """Whether two replies to the same read tell different stories."""
    if isinstance(earlier, dict) and isinstance(now, dict):
        shared = (earlier.keys() & now.keys()) - {"message", "request_id"}
        return any(drift(earlier[field], now[field]) for field in shared)
    if isinstance(earlier, list) and isinstance(now, list):
        return len(earlier) != len(now) or any(all(drift(old, new) for old in earlier) for new in now)
    return not equal(earlier, now)
