"""A room as a scenario file's data."""

from collections.abc import Iterator

from skidpad.bundled.rooms.draws import Draws
from skidpad.bundled.rooms.furnishing import furnish
from skidpad.bundled.rooms.graph import grow
from skidpad.bundled.rooms.things import Thing
from skidpad.core.values import Record

TIERS = {5: 35, 10: 80, 15: 130, 20: 160, 25: 200}
"""AgentEscapeBench's sizes and their step budgets."""

# Short, because the embedded model is reminded of it after every call.
_INSTRUCTION = (
    "Escape this locked room. Look around, investigate things and follow their clues to the door's answer, "
    "then submit it. Some things are hidden until others are solved, and some are of no use. "
    "You have {steps} tool calls."
)


def room_id(nodes: int, seed: int, number: int) -> str:
    return f"room-{nodes:02}-{f's{seed}-' if seed else ''}{number}"


def step_budget(nodes: int) -> int:
    return next((steps for size, steps in TIERS.items() if nodes <= size), 8 * nodes)


def make_room(nodes: int, seed: int, number: int) -> Record:
    """It depends on nothing else, so asking for more rooms does not change the first ones."""
    draws = Draws(room_id(nodes, seed, number))
    things = furnish(grow(nodes, draws), draws)
    # By name, since the order of solving would show in what the agent is told.
    listed = sorted(things, key=lambda thing: thing.name)
    return {
        "skidpad": 1,
        "id": room_id(nodes, seed, number),
        "graded_by": "task",
        "max_steps": step_budget(nodes),
        "instruction": _INSTRUCTION.format(steps=step_budget(nodes)),
        "toolkits": ["room"],
        "user": {"replies": ["The door is still shut. Keep going."] * 2},
        "goals": [
            {"name": "opened the door", "when": "state.room.things.exists(t, t.kind == 'door' && t.solved)"}
        ],
        "state": {"room": {"things": [thing.model_dump(exclude_defaults=True) for thing in listed]}},
        "scripts": {"careful": [*_shortest_way(things), {"say": "The door is open."}]},
    }


def _shortest_way(things: list[Thing]) -> Iterator[Record]:
    yield {"call": "room.look_around"}
    for thing in things:
        if thing.decoy:
            continue
        yield _step("investigate", name=thing.name)
        if thing.needs:
            yield _step("use_item", item=thing.needs, target=thing.name)
        if thing.kind == "door":
            yield _step("submit_answer", answer=thing.inputs[0].value)
        elif thing.inputs:
            yield _step("operate", name=thing.name, inputs={port.name: port.value for port in thing.inputs})


def _step(tool: str, **args: object) -> Record:
    return {"call": f"room.{tool}", "args": args}
