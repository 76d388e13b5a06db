"""Any sequence of calls to a declared toolkit does what a plain dict would."""

from datetime import UTC, datetime
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from skidpad.toolkits.loading import ToolkitFinder
from skidpad.worlds.simulated import Simulator

DEPOT = ToolkitFinder().find("toolkit.yaml", Path(__file__).parents[1] / "fixtures" / "format-1")
_CALLS = st.tuples(
    st.sampled_from(["add", "show", "move", "discard"]),
    st.integers(1, 4),
    st.none() | st.text("Bé 1", max_size=3),
)


@given(st.lists(_CALLS, max_size=12))
def test_declared_tools_keep_records_as_a_dict_would_and_report_each_change(calls):
    tools, start = {tool.name: tool for tool in DEPOT.tools.values()}, {"code": "L-1", "crop": "rye"}
    world = Simulator(tools, {"depot": {"lots": [start]}}, datetime(2026, 1, 1, tzinfo=UTC))
    lots, made = {"L-1": start}, 1
    for action, number, text in calls:
        before, code = dict(lots), f"L-{number}"
        if action == "add":
            outcome = world.run("depot.add_lot", {"crop": text or "", "tested": True, "undeclared": 1})
            code = f"L-{(made := made + 1)}"  # never that of a lot which has gone
            lots[code] = {"code": code, "crop": text or "", "tested": False}
        else:
            args = {"action": action, "lot": code} | ({} if text is None else {"to": text})
            outcome = world.run("depot.manage_lot", args)
            assert outcome.ok == (code in lots and (action != "move" or text is not None))
            if outcome.ok and action == "move":
                lots[code] = lots[code] | {"shelf": text}
            elif outcome.ok and action == "discard":
                del lots[code]
        if outcome.ok and action != "discard":
            assert outcome.result == lots[code]
        assert world.state["depot"]["lots"] == list(lots.values())
        change = (before.get(code), lots.get(code))
        assert [(one.before, one.after) for one in outcome.changes] == [change] * (before != lots)
