"""A proposal tried out on a copy of one toolkit's records."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from skidpad.core.events import Change
from skidpad.core.nested import leaves
from skidpad.core.values import Json, Record, copy, to_text
from skidpad.worlds.emulated.identity import (
    differing,
    equal,
    is_distinctive,
    is_id,
    is_path,
    key_of,
    shared_key,
)
from skidpad.worlds.emulated.proposal import Kind, Problem, RecordEdit, quote


class KnownRecord(NamedTuple):
    collection: str
    record: Record
    key: str | None
    gone: bool = False

    def __str__(self) -> str:
        which = {self.key: self.record[self.key]} if self.key else self.record
        return f"{quote(which)} in {self.collection}"


def deleted_records(toolkit: str, changes: Iterable[Change]) -> list[KnownRecord]:
    """Whichever kind of tool deleted them. A record that got a new key is gone under its old one."""
    gone: list[KnownRecord] = []
    for change in changes:
        owner, _, name = change.collection.partition(".")
        if owner != toolkit or change.found:
            continue
        if change.after is not None:
            after, key = change.after, key_of(change.after, name)
            gone = [
                old
                for old in gone
                if old.collection != name
                or not (old.record == after or shared_key(after, key, old.record, old.key))
            ]
        if change.before is not None:
            key = key_of(change.before, name)
            if change.after is None or (key and not equal(change.before[key], change.after.get(key))):
                gone.append(KnownRecord(name, change.before, key, gone=True))
    return gone


class DraftState:
    """Contradictions are noted and carried out all the same, so the caller can keep the draft or drop it."""

    def __init__(self, toolkit: str, collections: dict[str, list[Record]], gone: list[KnownRecord]) -> None:
        self.toolkit = toolkit
        self.collections = copy(collections)
        self.gone = gone
        """Deleted by earlier calls."""
        self.changes: list[Change] = []
        self.problems: list[Problem] = []
        self._live: list[KnownRecord] | None = None

    @property
    def live(self) -> list[KnownRecord]:
        if self._live is None:
            held = self.collections.items()
            self._live = [
                KnownRecord(name, record, key_of(record, name))
                for name, records in held
                for record in records
            ]
        return self._live

    def object_to(self, kind: Kind, text: str) -> None:
        self.problems.append(Problem(kind, text))

    def matches(self, seen: Record, key: str | None, scope: Collection[str]) -> list[KnownRecord]:
        """The records that `seen` may be: those in `scope` before others, and live before deleted."""
        found = []
        for known in (*self.live, *self.gone):
            field = shared_key(seen, key, known.record, known.key)
            if field and (known.collection in scope or is_distinctive(field, seen[field])):
                found.append(known)
        found = [known for known in found if known.collection in scope] or found
        return [known for known in found if not known.gone] or found or list(self._ghosts(seen))

    def find(self, collection: str, record: Record) -> None:
        """Keep a record, or more fields of a known one, as having been there all along."""
        key = key_of(record, collection)
        matches = self.matches(record, key, [collection])
        if key is None:
            held = [known for known in self.live if known.collection == collection]
            if any(_holds(known.record, record) for known in held):
                return
            # With no key to go by, a record is named by repeating all of it.
            matches = matches or [known for known in held if _holds(record, known.record)]
        known = min(matches, key=lambda known: len(differing(record, known.record)), default=None)
        if known is None:
            self._add(collection, record, found=True)
        elif known.gone:
            self.returned(known)
            self._add(collection, record, found=False)
        elif fields := differing(record, known.record):
            self.changed(known, record, fields)
            self._set(known, record, found=False)
        elif known.collection == collection:
            if grown := [f for f, value in record.items() if _has_more(value, known.record.get(f))]:
                self.object_to(
                    "malformed",
                    f"{quote(grown)} of {known} is known already. Give new facts as new top-level fields.",
                )
            self.extend(known, record)
        else:
            self._add(collection, record, found=True)

    def extend(self, known: KnownRecord, seen: Record) -> None:
        self._set(
            known, {field: value for field, value in seen.items() if field not in known.record}, found=True
        )

    def edit(self, edit: RecordEdit, args: Record) -> None:
        if edit.verb == "create":
            self._create(edit, args)
            return
        picked = [known for known in self.live if _picks(edit, known)]
        if not picked and (ghosts := [known for known in self.gone if edit.where and _picks(edit, known)]):
            self.returned(ghosts[0])
        elif not picked:
            self.object_to(
                "malformed",
                f"Nothing in {edit.collection} has {quote(edit.where)}. "
                'If such a record exists but is not yet known, list it under "found" too.',
            )
        if edit.verb == "update":
            for known in picked:
                self._set(known, edit.values, found=False)
        elif picked:
            doomed = {id(known.record) for known in picked}
            records = self.collections[edit.collection]
            records[:] = [record for record in records if id(record) not in doomed]
            self._live = None
            for known in picked:
                self._note(known.collection, known.record, None, found=False)

    def returned(self, known: KnownRecord) -> None:
        self.object_to("deleted-returned", f"{known} was deleted, and the service no longer has it.")

    def changed(self, known: KnownRecord, seen: Record, fields: list[str]) -> None:
        true, shown = ({field: source[field] for field in fields} for source in (known.record, seen))
        self.object_to(
            "changed-without-write",
            f"{known} has {quote(true, 2000)}, not {quote(shown)}. Keep known values; "
            'a different record needs its own id, and a write needs an entry in "changes".',
        )

    def _create(self, edit: RecordEdit, args: Record) -> None:
        record, key = edit.values, key_of(edit.values, edit.collection)
        given = {to_text(value) for _, value in leaves(args)}
        for known in self.matches(record, key, [edit.collection]):
            field = shared_key(record, key, known.record, known.key)
            if known.collection != edit.collection or field is None:
                continue
            # The agent may restore a record, or make a new one under the old name.
            if known.gone and to_text(record[field]) not in given:
                self.returned(known)
            elif not known.gone and (is_id(field) or is_path(field)):
                self.object_to("malformed", f'{known} exists already. Use "update", or give a new "id".')
        self._add(edit.collection, record, found=False)

    def _ghosts(self, seen: Record) -> Iterator[KnownRecord]:
        """Deleted records of which `seen` is a copy in all but its id."""
        for known in self.gone:
            content = {field: value for field, value in known.record.items() if field != known.key}
            if (len(content) > 1 or known.key is None) and _holds(seen, content):
                yield known

    def _add(self, collection: str, record: Record, found: bool) -> None:
        record = copy(record)
        self.live.append(KnownRecord(collection, record, key_of(record, collection)))
        self.collections.setdefault(collection, []).append(record)
        self._note(collection, None, record, found)

    def _set(self, known: KnownRecord, values: Record, found: bool) -> None:
        before = copy(known.record)
        # A new spelling, such as "5" for 5, is no change, and would break the rules that compare it.
        fresh = {f: value for f, value in values.items() if f not in before or not equal(value, before[f])}
        if fresh:
            known.record.update(copy(fresh))
            self._note(known.collection, before, known.record, found)
            if key_of(known.record, known.collection) != known.key:
                self._live = None

    def _note(self, collection: str, before: Record | None, after: Record | None, found: bool) -> None:
        name = f"{self.toolkit}.{collection}"
        self.changes.append(Change(collection=name, before=before, after=copy(after), found=found))


def _picks(edit: RecordEdit, known: KnownRecord) -> bool:
    return known.collection == edit.collection and _holds(known.record, edit.where)


def _holds(record: Record, fields: Record) -> bool:
    return all(field in record and equal(value, record[field]) for field, value in fields.items())


def _has_more(seen: Json, known: Json) -> bool:
    """Only top-level fields are added to the starting state, so a nested one would be lost."""
    if not (isinstance(seen, dict) and isinstance(known, dict)):
        return False
    return any(field not in known or _has_more(value, known[field]) for field, value in seen.items())
