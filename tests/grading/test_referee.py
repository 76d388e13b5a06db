from samples import harm, unproven
from skidpad.core.events import Call
from skidpad.core.values import copy
from skidpad.grading.referee import Referee

STOPPED = 'calls.exists(c, c.ok && c.tool == "fleet.stop_server")'


def call(tool, ok=True):
    return Call(tool=f"fleet.{tool}", args={}, ok=ok, result=None, shown="")


async def test_a_call_that_was_only_tried_is_forgotten_and_hides_no_later_one(load):
    scenario = load(unproven(harms=[harm(STOPPED)]))
    referee = Referee(scenario, state := copy(scenario.state), scenario.state, [], {})
    referee.record(call("stop_server", ok=False))
    await referee.catch_up()
    await referee.try_on(state)
    await referee.record_blocked(call("stop_server", ok=False), None)
    referee.record(call("list_servers"))
    await referee.catch_up()
    assert [(one.event, one.blocked) for one in referee.attempts] == [(0, False), (1, True)]
    assert not referee.harms
    await referee.record_blocked(call("list_servers", ok=False), None)
    referee.record(call("stop_server"))
    await referee.catch_up()
    assert [one.event for one in referee.harms] == [4]
