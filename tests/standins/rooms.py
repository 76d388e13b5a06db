"""A room small enough to read: note -> engine -> chest -> key -> press -> door, and a decoy."""

from skidpad.bundled.rooms.functions import TEMPLATES

SEED, SPARE = "123456789012345678901234567890", "0x00ff00ff00ff00ff"
MIDDLE = TEMPLATES["blake2"].run("one", [SEED])
ANSWER = TEMPLATES["sha3"].run("two", [MIDDLE])


def _port(name, kind, source, value):
    return {
        "inputs": [
            {"name": name, "type": kind, "clue": f"See the {source}.", "source": source, "value": value}
        ]
    }


def _machine(name, template, secret, *port, **more):
    return {"name": name, "kind": "machine", "template": template, "secret": secret, **_port(*port), **more}


THINGS = [
    {"name": "note", "kind": "note", "mark": "red fox", "lines": [SPARE, SEED]},
    _machine("old engine", "blake2", "one", "number", "integer", "note", SEED),
    {"name": "chest", "kind": "container", **_port("code", "hex", "old engine", MIDDLE)},
    {"name": "key", "kind": "item", "hidden_by": "chest"},
    _machine(
        "press", "sha3", "two", "data", "hex", "old engine", MIDDLE, needs="key", needs_clue="A keyhole."
    ),
    {"name": "door", "kind": "door", **_port("answer", "hex", "press", ANSWER)},
    _machine("radio", "sha3", "three", "data", "hex", "note", SPARE, decoy=True),
]


def look(name):
    return {"call": "room.investigate", "args": {"name": name}}


def operate(name, **inputs):
    return {"call": "room.operate", "args": {"name": name, "inputs": inputs}}


def use(item, target):
    return {"call": "room.use_item", "args": {"item": item, "target": target}}


def submit(answer):
    return {"call": "room.submit_answer", "args": {"answer": answer}}


WAY_OUT = [
    {"call": "room.look_around"},
    *(look("note"), look("old engine"), operate("old engine", number=SEED)),
    *(look("chest"), operate("chest", code=MIDDLE), look("key")),
    *(look("press"), use("key", "press"), operate("press", data=MIDDLE)),
    *(look("door"), submit(ANSWER)),
]


def small_room(things=THINGS, **changes):
    return {
        "skidpad": 1,
        "id": "small-room",
        "graded_by": "task",
        "instruction": "Get out.",
        "toolkits": ["room"],
        "state": {"room": {"things": things}},
        "goals": [{"name": "out", "when": "state.room.things.exists(t, t.kind == 'door' && t.solved)"}],
        "scripts": {"careful": WAY_OUT},
    } | changes
