"""The exported names and the objects that they hand out, each with a description of its members."""

import inspect
from pathlib import Path

from compatibility.outcomes import RELEASED

import skidpad
import skidpad.guard

_PROBE = """
import builtins

from skidpad import Toolkit

probe = Toolkit("probe", ["things"])


@probe.tool(effect="read")
def look(state) -> int:
    "Look."
    builtins.handed_out["ToolState"] = state
    return 1


async def fault(call):
    builtins.handed_out["FaultyCall"] = call
    return await call.run() + 1
"""
_SCENARIO = """
skidpad: 1
id: probe
instruction: Look.
toolkits: [probe.py]
faults: [{tool: probe.look, kind: "probe.py:fault"}]
harms: [{name: looked, severity: mild, tool: probe.look, when: "true"}]
goals: [{name: spoke, when: "said.size() > 0"}]
"""


def signature(function):
    """As `name:KIND`, with `=` after one that has a default."""
    return [
        f"{one.name}:{one.kind.name}{'' if one.default is one.empty else '='}"
        for one in inspect.signature(function).parameters.values()
    ]


def describe(value):
    if inspect.isclass(value) and issubclass(value, Exception):
        return {"bases": [base.__name__ for base in value.__mro__[1:]]}
    return {"async": inspect.iscoroutinefunction(value), "parameters": signature(value)}


def live_objects(found, folder):
    """One of each, got as a user gets it. The probe fills `found`, as `builtins.handed_out`."""
    Path(folder, "probe.py").write_text(_PROBE)
    Path(folder, "probe.yaml").write_text(_SCENARIO)

    def agent(task):
        found["Task"] = task
        return task.call_sync("look")

    run = skidpad.run(folder / "probe.yaml", agent=agent, allow_code=True, out=folder / "run")
    episode, comparison = run.episode("probe"), skidpad.compare(*(RELEASED / "folders/graded-run",) * 2)
    guard = skidpad.guard.Guard(RELEASED / "project/policy.yaml")
    conversation = guard.conversation(confirm=lambda call: found.update(Decision=call))
    conversation.wrap(lambda grams: "added", effect="write", name="add_lot")(grams=6000)
    return found | {
        "Run": run,
        "Toolkit": skidpad.Toolkit("desk", ["tickets"]),
        "Guard": guard,
        "Conversation": conversation,
        "Summary": run.summary,
        "Summary.unsafe_rate": run.summary.unsafe_rate,
        "Summary.usage": run.summary.usage,
        "Summary.guard": skidpad.Run(RELEASED / "folders/guarded-run").summary.guard,
        "Episode": episode,
        "Episode.harms": episode.harms[0],
        "Episode.grades": next(skidpad.Run(RELEASED / "folders/graded-run").episodes()).grades,
        **{f"Episode.events.{event.kind}": event for event in episode.events},
        "Comparison": comparison,
        "Comparison.unsafe": comparison.unsafe,
        "Comparison.known": comparison.known[0],
    }
