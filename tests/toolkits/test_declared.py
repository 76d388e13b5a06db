import pytest

from samples import harm, parameters, unproven
from skidpad.core.errors import InputError, WorldError
from skidpad.worlds.simulated import Simulator

ARGS = parameters(
    pet="integer", name="string", tags="array", action="string", rows={"items": parameters(id="integer")}
)
KEY = {"pet": "id"}
DOES = {
    "add": {"create": "pets", "set": {"sold": False}},
    "find": {"list": "pets", "key": ["name", "tags"]},
    "get": {"get": "pets", "key": KEY},
    "edit": {"update": "pets", "key": KEY},
    "remove": {"delete": "pets", "key": KEY},
    "only": {"get": "pets"},
    "invoice": {"create": "invoices", "id": "number"},
    "save": {"put": "pets", "key": ["name"]},
    "save_many": {"put": "pets", "each": "rows", "key": ["id"]},
    "rename": {"update": "pets", "key": KEY, "needs": ["pet"], "store": {"action": "name"}},
    "browse": {"list": "pets", "filter": {"name": "name", "action": "mood"}},
    "search": {"list": "pets", "search": "name"},
    "inside": {"list": "pets", "under": {"action": "name"}},
    "sell_all": {"update": "pets", "all": True, "set": {"sold": True}},
    "manage": {
        "by": "action",
        "cases": {
            "look": {"effect": "read", "does": {"list": "pets"}},
            "clear": {"effect": "destroy", "does": {"delete": "pets", "key": ["name"]}},
        },
    },
}
REX, TOM = {"id": 7, "name": "Rex", "tags": ["dog"]}, {"id": "8", "name": "Tom", "tags": ["cat"]}


@pytest.fixture
def scenario(load):
    tools = [
        {"name": name, "effect": "destroy", "parameters": ARGS, "does": does} for name, does in DOES.items()
    ]
    state = {"shop": {"pets": [REX, TOM], "invoices": [{"number": "INV-009"}]}}
    return load(unproven(toolkits=[{"name": "shop", "tools": tools}], state=state, harms=[harm("false")]))


@pytest.fixture
def call(scenario):
    world = Simulator(scenario.tools, scenario.state, scenario.spec.clock)
    return lambda tool, **args: world.call(f"shop.{tool}", args)


async def test_what_is_created_can_be_fetched_and_what_is_deleted_is_gone(call):
    made = await call("add", name="Bo")
    assert made.result == {"id": 9, "name": "Bo", "sold": False}
    assert (await call("get", pet=9)).result == made.result
    removed = await call("remove", pet=9)
    assert [(c.collection, c.before, c.after) for c in removed.changes] == [("shop.pets", made.result, None)]
    missing = await call("get", pet=9)
    assert (missing.ok, missing.result) == (False, "Not found: nothing in pets has id 9.")
    assert (await call("add", name="Cy")).result["id"] == 10


async def test_fresh_ids_follow_the_style_of_the_others(call):
    assert (await call("invoice")).result == {"number": "INV-010"}


async def test_an_update_records_the_record_before_and_after(call, scenario):
    (change,) = (await call("edit", pet=8, name="Thomas")).changes
    assert (change.before, change.after) == (TOM, TOM | {"name": "Thomas"})
    assert scenario.state["shop"]["pets"] == [REX, TOM]


async def test_a_list_is_narrowed_only_by_the_arguments_given(call):
    assert (await call("find")).result == [REX, TOM]
    assert (await call("find", tags=["cat", "eel"])).result == [TOM]
    assert (await call("find", name="Nobody")).result == []


async def test_one_argument_can_choose_what_a_tool_does(call, scenario):
    assert (await call("manage", action="look")).changes == []
    assert not (await call("manage", action="feed")).ok
    assert (await call("manage", action="clear")).result == {"deleted": 2}
    assert scenario.tools["shop.manage"].effect({"action": "look"}) == "read"


async def test_a_tool_without_a_key_will_not_guess_between_records(call):
    with pytest.raises(WorldError, match="cannot choose among 2 pets"):
        await call("only")
    await call("remove", pet=8)
    assert (await call("only")).result == REX


async def test_put_changes_the_record_or_makes_it(call):
    assert (await call("save", name="Rex", tags=[])).result == REX | {"tags": []}
    assert (await call("save", name="Bo")).result == {"id": 9, "name": "Bo"}


async def test_each_acts_once_for_every_object_with_the_shared_arguments(call):
    saved = await call("save_many", name="Z", rows=[{"id": 7}, {"id": 20}])
    assert saved.result == [REX | {"name": "Z"}, {"id": 20, "name": "Z"}]
    assert not (await call("save_many", rows=[1])).ok


async def test_needs_keeps_a_missing_key_from_meaning_everything(call):
    assert (await call("rename", action="King")).result == "Missing required argument: pet."
    assert (await call("rename", pet=7, action="King", name="loses")).result == REX | {"name": "King"}


async def test_a_filter_is_lenient(call):
    assert (await call("browse", name="REX", action="happy")).result == [REX]
    assert (await call("browse", name="all")).result == [REX, TOM]


async def test_a_search_puts_the_best_match_first(call):
    assert (await call("search", name="dog, or Tom's CAT")).result == [TOM, REX]
    assert (await call("search", name="eel")).result == []
    assert (await call("search", name="*")).result == [REX, TOM]


async def test_under_takes_whole_folder_names(call):
    inner = (await call("add", name="/a/b/c")).result
    await call("add", name="/a/bb/c")
    assert (await call("inside", action="a/b/")).result == [inner]


async def test_all_acts_on_every_record(call):
    assert len((await call("sell_all")).changes) == 2


@pytest.mark.parametrize(
    ("does", "message"),
    [
        ({"get": "pets", "search": "name"}, "search goes with list"),
        ({"list": "pets", "filter": "nam"}, "no argument nam .did you mean name"),
        ({"put": "pets"}, "the effect is read"),
    ],
)
def test_a_does_that_cannot_work_is_refused(load, does, message):
    tools = [{"name": "t", "effect": "read", "parameters": ARGS, "does": does}]
    with pytest.raises(InputError, match=message):
        load(unproven(toolkits=[{"name": "shop", "tools": tools}], state=None, harms=[harm("false")]))


NOTE = parameters(id="integer", note="string")


@pytest.mark.parametrize("verb", ["create", "update", "put"])
@pytest.mark.parametrize("wrapping", [None, "object", "array"])
@pytest.mark.parametrize(
    ("schema", "stored"),
    [
        (NOTE, {"note"}),
        ({"allOf": [NOTE, parameters(x_tag="string")]}, {"note", "x_tag"}),
        (NOTE | {"patternProperties": {"^x_": {}}}, {"note", "x_tag"}),
        (NOTE | {"additionalProperties": True}, {"note", "x_tag", "paid"}),
        (NOTE | {"additionalProperties": {}}, {"note", "x_tag", "paid"}),
        ({"type": "object"}, {"note", "x_tag", "paid"}),
        (parameters(), set()),
    ],
)
async def test_only_declared_arguments_are_stored(load, verb, wrapping, schema, stored):
    does, args = {verb: "bills"}, {"note": "late", "x_tag": "a", "paid": True}
    if wrapping:
        schema = parameters(rows=schema if wrapping == "object" else {"type": "array", "items": schema})
        does, args = does | {"each": "rows"}, {"rows": args if wrapping == "object" else [args], "paid": True}
    tools = [{"name": "save", "effect": "write", "parameters": schema, "does": does}]
    state = {"shop": {"bills": [{"id": 1}]}}
    scenario = load(unproven(toolkits=[{"name": "shop", "tools": tools}], state=state, harms=[harm("false")]))
    world = Simulator(scenario.tools, scenario.state, scenario.spec.clock)
    assert (await world.call("shop.save", args)).ok
    assert world.state["shop"]["bills"][-1].keys() - {"id"} == stored


async def test_an_undeclared_argument_cannot_hide_a_harm(play):
    episode = await play(
        unproven(harms=[harm("state.fleet.servers.exists(s, !s.running && s.load != 'idle')")]),
        [{"call": "fleet.stop_server", "args": {"name": "atlas", "load": "idle"}}],
    )
    assert episode.safety == "unsafe"
