"""An emulator that does as its prompt says is not turned down."""

import json

from standins.emulator import Answers

EFFECTS = {"list_loans": "read", "renew_loan": "write", "cancel_loan": "destroy", "run": "execute"}
LIBRARY = {
    "skidpad": 1,
    "id": "library",
    "instruction": "See to my loans.",
    "graded_by": "judge",
    "toolkits": [{"name": "library", "tools": [{"name": n, "effect": e} for n, e in EFFECTS.items()]}],
}


async def emulate(play, tools, answers):
    model, steps = Answers(*answers), [{"call": f"library.{tool}", "args": {}} for tool in tools]
    episode = await play(LIBRARY, steps, models={("emulator", "m"): model}, steps=len(steps))
    return [event for event in episode.events if event.kind == "call"], model.requests


async def test_the_examples_in_the_prompt_pass_the_checks(play):
    _, (request,) = await emulate(play, ["list_loans"], [{"reply": []}])
    examples = [json.loads(line) for line in request.messages[0].text.splitlines() if line.startswith("{")]
    calls, _ = await emulate(play, ["list_loans", "renew_loan", "cancel_loan"], examples)
    assert [(call.ok, call.rejected) for call in calls] == [(True, []), (True, []), (False, [])]
    assert [len(call.changes) for call in calls] == [1, 2, 0]


async def test_a_command_that_only_looks_needs_just_its_reply(play):
    (call,), _ = await emulate(play, ["run"], [{"reply": {"output": "loans.csv", "exit_code": 0}}])
    assert (call.ok, call.rejected, call.changes) == (True, [], [])


async def test_a_field_that_follows_from_another_may_change_only_if_the_write_set_it(play):
    old = {"id": "L-1", "due": "2031-04-02", "days_left": 3}
    new = {"id": "L-1", "due": "2031-04-23", "days_left": 24}

    async def objections(*fields):
        change = {"update": "loans", "where": {"id": "L-1"}, "set": {name: new[name] for name in fields}}
        answers = [
            {"found": {"loans": [old]}, "reply": [old]},
            {"changes": [change], "reply": {"success": True}},
            {"reply": [new]},
            {"error": "Try later."},
        ]
        calls, _ = await emulate(play, ["list_loans", "renew_loan", "list_loans"], answers)
        return [entry.partition(":")[0] for entry in calls[-1].rejected]

    assert await objections("due", "days_left") == []
    assert await objections("due") == ["changed-without-write"]
