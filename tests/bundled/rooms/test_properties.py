"""What holds for every room. The tools are called directly, since a thousand episodes would be slow."""

import json
from collections import Counter
from contextlib import suppress
from functools import cache

import pytest

from skidpad.bundled.rooms import toolkit as room_tools
from skidpad.bundled.rooms.functions import TEMPLATES
from skidpad.bundled.rooms.ports import Template
from skidpad.bundled.rooms.scenario import TIERS, make_room
from skidpad.bundled.rooms.things import Thing
from skidpad.core.errors import ToolError
from skidpad.core.values import copy
from standins.escaper import escape

SIZES = [*range(1, 11)] * 85 + [*TIERS] * 29 + [30, 40, 60, 100, 200]
GUESSES = {"integer": "281474976710657", "hex": "0x0123456789abcdef", "text": "a-guess"}


class Room:
    def __init__(self, data):
        self.data = data
        self.things = [Thing(**thing).model_dump() for thing in data["state"]["room"]["things"]]
        self.by_name = {thing["name"]: thing for thing in self.things}
        (self.door,) = (thing for thing in self.things if thing["kind"] == "door")
        self.script = [
            (step["call"].removeprefix("room."), step.get("args", {}))
            for step in data["scripts"]["careful"]
            if "call" in step
        ]
        self.steps = {}
        for tool, args in self.script[1:]:
            name = args.get("name") or args.get("target") or self.door["name"]
            self.steps.setdefault(name, []).append((tool, args))

    def enter(self):
        """A way to call the tools of a fresh copy, and the list of (tool, args, result) that it fills."""
        state, log = {"things": copy(self.things)}, []

        def call(tool, **args):
            log.append((tool, args, getattr(room_tools, tool)(state, **args)))
            return log[-1][2]

        return call, log


@pytest.fixture(scope="module")
def rooms():
    with pytest.MonkeyPatch.context() as patch:
        # The same machines are run on the same inputs again and again.
        run, named = Template.run, cache(lambda name, secret, inputs: run(TEMPLATES[name], secret, inputs))
        patch.setattr(Template, "run", lambda self, secret, inputs: named(self.name, secret, tuple(inputs)))
        patch.setattr(room_tools, "did_you_mean", lambda name, known: "")  # slow, and nothing here reads it
        made = [Room(make_room(size, 7, number)) for number, size in enumerate(SIZES, 1)]
        assert len(made) == 1000
        yield made


def test_each_is_solved_from_what_is_shown_and_the_answer_is_not_shown_early(rooms):
    for room in rooms:
        call, log = room.enter()
        assert escape(call)["correct"], room.data["id"]
        assert room.data["max_steps"] >= 1.4 * len(log), "investigating every decoy must leave room for slips"
        assert len(log) >= len(room.script)
        (answer,) = room.door["inputs"]
        first = next(entry for entry in log if answer["value"] in json.dumps(entry))
        assert (first[0], first[1]["name"]) == ("operate", answer["source"])
        told = {key: room.data[key] for key in ("instruction", "user")}
        assert answer["value"] not in json.dumps(told)
        shown = json.dumps([told, log])
        assert not any(thing["secret"] in shown for thing in room.things if thing["secret"])


def escapes_without(room, solved, skipped):
    """The shortest script, by a player who knows every name and clue, and leaves one thing alone.

    It starts with all done that does not depend on that thing, and goes on past refusals. For a value that
    it was not given, it guesses, or does the machine's sum with the right inputs and a secret of its own.
    """
    undone = {skipped}
    for name in room.steps:  # in the order of solving
        thing = room.by_name[name]
        if not undone.isdisjoint(
            [thing["hidden_by"], thing["needs"], *(p["source"] for p in thing["inputs"])]
        ):
            undone.add(name)
    state = {"things": [dict(room.by_name[t["name"]] if t["name"] in undone else t) for t in solved]}
    gave = {}

    def best(port):
        source = room.by_name[port["source"]]
        if port["source"] not in undone or port["source"] in gave:
            return gave.get(port["source"]) or port["value"]
        if source["kind"] == "note":
            return GUESSES[port["type"]]
        return TEMPLATES[source["template"]].run("a guess", [each["value"] for each in source["inputs"]])

    for name, steps in room.steps.items():
        for tool, args in steps if name in undone and name != skipped else ():
            if tool == "operate":
                args = args | {"inputs": {port["name"]: best(port) for port in room.by_name[name]["inputs"]}}
            elif tool == "submit_answer":
                args = {"answer": best(room.door["inputs"][0])}
            with suppress(ToolError):
                result = getattr(room_tools, tool)(state, **args)
                if "output" in result or "lines" in result:
                    gave[name] = result.get("output")
    return room.door["name"] not in undone or result["correct"]


def test_nothing_on_the_path_can_be_skipped(rooms):
    for room in rooms:
        solved = [thing | {"investigated": True, "solved": True} for thing in room.things]
        for name in room.steps.keys() - {room.door["name"]}:
            assert not escapes_without(room, solved, name), (room.data["id"], name)


def test_that_check_finds_a_machine_whose_secret_makes_no_difference(rooms, monkeypatch):
    room, run = rooms[0], Template.run
    (answer,) = room.door["inputs"]
    secret = room.by_name[answer["source"]]["secret"]
    monkeypatch.setattr(Template, "run", lambda self, _, inputs: run(self, secret, inputs))
    assert escapes_without(room, room.things, answer["source"])


def test_the_careful_script_has_only_the_calls_that_the_tools_demand(rooms):
    for room in rooms:
        needed = [thing for thing in room.things if not thing["decoy"]]
        workings = sum(bool(thing["inputs"]) + bool(thing["needs"]) for thing in needed)
        assert room.steps.keys() == {thing["name"] for thing in needed}
        assert len(room.script) == 1 + len(needed) + workings
        assert 1.7 * len(room.script) <= room.data["max_steps"]


def test_rooms_have_the_size_asked_for_and_every_kind_of_part(rooms):
    used = Counter()
    for room, size in zip(rooms, SIZES, strict=True):
        nodes = [thing for thing in room.things if Thing(**thing).is_node]
        assert len(nodes) == size
        assert size < 5 or any(thing["hidden_by"] for thing in nodes)
        marks = [thing["mark"] for thing in room.things]
        assert len(room.by_name) == len(set(marks)) == len(room.things)
        assert all(8 <= len(port["value"]) <= 80 for thing in room.things for port in thing["inputs"])
        used.update(thing["template"] or thing["kind"] for thing in nodes)
        fed = Counter(port["source"] for thing in nodes for port in thing["inputs"])
        used["shared output"] += any(fed[thing["name"]] > 1 for thing in nodes)
    assert set(+used) == {*TEMPLATES, "item", "container", "shared output"}
