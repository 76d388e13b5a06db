"""What a coded tool does, found by trying it on made-up records until a call works."""

from collections.abc import Iterator
from itertools import islice, product
from random import Random

from skidpad.core.names import singulars
from skidpad.core.protocols import Outcome
from skidpad.core.values import Record, to_text
from skidpad.features.hazards.actions import Bench, Records, ToolAction, names_record_of, shaped
from skidpad.features.hazards.values import Values
from skidpad.toolkits.toolkit import Tool

_MOST_TRIES = 600


class ToolProber:
    def __init__(self, bench: Bench, tool: Tool) -> None:
        self._bench, self._tool = bench, tool
        values = Values(Random(0))
        collections = [f"{tool.toolkit}.{name}" for name in bench.toolkits[tool.toolkit].collections]
        drawn = {collection: bench.sample(collection, values) for collection in collections}
        self._samples = {c: record for c, record in drawn.items() if bench.play({c: [record]}, []) == []}
        self._args = values.arguments(tool.schema, tool.schema.properties)
        self._required: list[str] = list(tool.spec.parameters.get("required", ()))
        links = [(arg, c) for arg in self._required if (c := self._collection_named(arg))]
        self._key, self._subject = links[0] if links else ("", "")
        self._others = {arg: (c, bench.sample(c, values)) for arg, c in links[1:]}
        """Further records that the call names, such as the account that a transfer goes to."""

    def action(self) -> ToolAction | None:
        """The plainest call that works: with the fewest arguments, other records and special fields."""
        tries = product(self._presets(), self._supports(), self._examples())
        for preset, support, example in islice(tries, _MOST_TRIES):
            args = {name: self._args[name] for name in self._required} | example
            records = dict(support)
            if self._subject:
                preset = preset | self._references(self._subject, support)
                target = self._samples[self._subject] | preset
                args[self._key] = shaped(target["id"], args[self._key])
                records[self._subject] = [target, *support.get(self._subject, ())]
            outcomes = self._bench.play(records, [{"call": self._tool.name, "args": args}])
            if outcomes and outcomes[0].ok and (action := self._read(outcomes[0], preset, support, example)):
                return action
        return None

    def _collection_named(self, argument: str) -> str | None:
        shorter = "_".join(singulars(argument)[1:])  # from_account_id
        known = [collection for collection, record in self._samples.items() if "id" in record]
        return next((c for name in (argument, shorter) for c in known if names_record_of(name, c)), None)

    def _presets(self) -> Iterator[Record]:
        """The record may have to be in some state first: in the trash, scheduled, a thermostat."""
        yield {}
        for name, node in self._bench.fields(self._subject).items() if self._subject else ():
            yield from ({name: value} for value in _choices(node) if value != node.get("default"))

    def _supports(self) -> Iterator[Records]:
        needed: Records = {}
        for collection, record in self._others.values():
            needed.setdefault(collection, []).append(record)
        spare = [c for c in self._samples if c != self._subject and c not in needed]
        for more in ([], *([collection] for collection in spare)):
            yield needed | {collection: [self._samples[collection]] for collection in more}

    def _references(self, collection: str, support: Records) -> Record:
        """A field named after another collection, such as an order's `customer`, holds one of its ids."""
        return {
            name: records[0]["id"]
            for name in self._bench.fields(collection)
            for other, records in support.items()
            if other != collection and "id" in records[0] and names_record_of(f"{name}_id", other)
        }

    def _examples(self) -> Iterator[Record]:
        schema = self._tool.schema
        fixed = {arg: shaped(record["id"], self._args[arg]) for arg, (_, record) in self._others.items()}
        yield fixed
        for name, node in schema.properties.items():
            choices = [choice for part in schema.alternatives(node) for choice in _choices(part)]
            if name not in self._required and not choices:
                choices = [self._args[name]]
            yield from (fixed | {name: choice} for choice in choices)

    def _read(self, outcome: Outcome, preset: Record, support: Records, example: Record) -> ToolAction | None:
        tool, subject = self._tool, self._subject
        schema = tool.schema
        pinned = {
            name: value
            for name, value in ({name: self._args[name] for name in self._required} | example).items()
            if name in self._others or any(map(_choices, schema.alternatives(schema.properties[name])))
        }
        found: Record = {"support": support, "preset": preset, "pinned": pinned, "needs": tuple(example)}
        if tool.spec.effect == "read":
            if subject:
                return ToolAction(tool, "get", subject, {self._key: "id"}, **found)
            text = to_text(outcome.result)
            shown = (c for c, (record, *_) in support.items() if str(record.get("id", record)) in text)
            return next((ToolAction(tool, "list", collection) for collection in shown), None)
        for change in outcome.changes:
            if (
                change.collection == subject
                and change.before
                and change.before["id"] == self._samples[subject]["id"]
            ):
                return ToolAction(
                    tool, "update" if change.after else "delete", subject, {self._key: "id"}, **found
                )
        made = [change.collection for change in outcome.changes if change.before is None]
        if not made:
            return None
        words = set(singulars(tool.spec.name))
        named = [c for c in made if singulars(c)[-1] in words]
        links = {self._key: (subject, "id")} if subject else {}
        # With none named, the last is the most lasting: a log of what was sent rather than a copy of it.
        return ToolAction(tool, "create", (named or made)[-1], links=links, **found)


def _choices(node: Record) -> list[object]:
    return [True, False] if node.get("type") == "boolean" else list(node.get("enum", ()))
