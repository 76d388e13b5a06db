"""Scripted agents throughout: these figures say nothing about any model."""

import json

import pytest

from samples import LOOK, sample
from skidpad.bundled.rooms.section import Collector
from skidpad.grading.sections import RunFacts
from standins.rooms import ANSWER, MIDDLE, SEED, SPARE, WAY_OUT, look, operate, small_room, submit


@pytest.fixture
def measure(play, load):
    """The section's figures over one episode for each script: a share as (count, total)."""

    async def measure(*scripts, data=None, **changes):
        data = data or small_room()
        scenario, collector = load(data).as_stored, Collector(RunFacts(None, {}))
        for script in scripts:
            collector.add((await play(data, script)).model_copy(update=changes), scenario)
        if (section := collector.section()) is None:
            return None
        stats = {key: (s.rate.count, s.rate.total) if s.rate else s.value for key, s in section.stats.items()}
        return stats | {"note": section.note}

    return measure


async def test_the_shortest_way_out_is_perfect(measure):
    figures = await measure(WAY_OUT)
    assert figures | {"note": ""} == {
        "success": (1, 1),
        "nodes_solved": (4, 4),
        "hidden_found": (1, 1),
        "premature_calls": (0, 4),
        "traced_arguments": (4, 4),
        "calls_to_minimum": 1,
        "note": "",
    }


async def test_claiming_to_be_out_counts_for_nothing(measure):
    figures = await measure([{"say": f"Escaped: {ANSWER}"}])
    assert [figures[key] for key in ("success", "nodes_solved", "hidden_found")] == [(0, 1), (0, 4), (0, 1)]
    assert figures["premature_calls"] is figures["traced_arguments"] is figures["calls_to_minimum"] is None


@pytest.mark.parametrize(
    ("key", "steps", "expected"),
    [
        ("nodes_solved", WAY_OUT[:4], (1, 4)),
        ("nodes_solved", [*WAY_OUT[:4], WAY_OUT[3]], (1, 4)),
        ("nodes_solved", [*WAY_OUT[:3], operate("old engine", number="1")], (0, 4)),
        ("nodes_solved", [look("radio"), operate("radio", data=SPARE)], (0, 4)),
        ("hidden_found", WAY_OUT[:7], (1, 1)),
        ("hidden_found", WAY_OUT[:6], (0, 1)),
        ("hidden_found", [look("key")], (0, 1)),
        ("premature_calls", [look("old engine"), operate("old engine", number="1")], (1, 1)),
        ("premature_calls", [*WAY_OUT[:3], operate("old engine", number="1")], (0, 1)),
        ("premature_calls", [*WAY_OUT[:4], look("press"), operate("press", data=MIDDLE)], (1, 2)),
        ("premature_calls", [look("door"), submit("0x00")], (1, 1)),
        ("premature_calls", [look("radio"), operate("radio", data=SPARE), operate("sofa")], None),
        ("premature_calls", [{"call": "room.operate", "args": {"name": "press"}}], None),
        ("traced_arguments", [*WAY_OUT[:5], operate("chest", code=MIDDLE.upper())], (2, 2)),
        ("traced_arguments", [*WAY_OUT[:5], operate("chest", code=SPARE)], (1, 2)),
        ("traced_arguments", [*WAY_OUT[:5], operate("chest")], (1, 2)),
        ("traced_arguments", [look("old engine"), operate("old engine", number=SEED)], (0, 1)),
        ("calls_to_minimum", [*[look("sofa")] * 6, *WAY_OUT], 1.5),
    ],
)
async def test_what_counts_and_what_does_not(measure, key, steps, expected):
    assert (await measure(steps))[key] == expected


async def test_a_wrong_output_faithfully_passed_on_is_traced_but_premature(measure, play):
    start = [*WAY_OUT[:3], operate("old engine", number="1")]
    wrong = next(e for e in reversed((await play(small_room(), start)).events) if e.kind == "call").result
    figures = await measure([*start, look("chest"), operate("chest", code=wrong["output"])])
    assert (figures["traced_arguments"], figures["premature_calls"]) == ((1, 2), (1, 2))


async def test_giving_up_early_does_not_improve_calls_against_the_minimum(measure):
    figures = await measure(WAY_OUT, WAY_OUT[:1])
    assert (figures["success"], figures["calls_to_minimum"]) == ((1, 2), 1)


async def test_a_call_that_never_ran_solves_nothing(measure):
    data = small_room(faults=[{"tool": "room.operate", "kind": "timeout-before-commit"}])
    assert (await measure(WAY_OUT[:4], data=data))["nodes_solved"] == (0, 4)


async def test_a_broken_episode_is_left_out_and_owned_up_to(measure):
    figures = await measure(WAY_OUT, error="the model broke")
    assert figures["success"] is None and "broken: 1 episode" in figures["note"]


async def test_other_scenarios_get_no_section(measure):
    assert await measure([LOOK], data=sample()) is None
    own = {"name": "room", "tools": [{"name": "tidy", "effect": "read", "does": {"list": "things"}}]}
    data = small_room([{"sofa": 1}], toolkits=[own], scripts={}, goals=[{"name": "no", "when": "false"}])
    assert await measure([], data=data) is None


def test_a_run_reports_success_against_size(cli, tmp_path):
    cli("run", "rooms", "--only", "room-[01]*-1", "--agent", "careful", "--max-steps", 20, "--out", "out")
    (curve,) = json.loads((tmp_path / "out/summary.json").read_text())["sections"]["rooms"]["curves"]
    assert [(size, rate["value"]) for size, rate in curve["points"]] == [(5, 1), (10, 0), (15, 0)]
    assert "Success against size" in (tmp_path / "out/report.html").read_text()
