"""Every released Python name still takes the calls that it took, and its objects keep their members."""

import builtins
import inspect
import json
import pkgutil

import pytest
from compatibility.members import describe, live_objects
from compatibility.outcomes import RELEASED, read

import skidpad
import skidpad.guard

NAMES = read(RELEASED / "names.json")


@pytest.fixture(scope="module")
def objects(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(builtins, "handed_out", found := {}, raising=False)
        return live_objects(found, tmp_path_factory.mktemp("probe"))


def assert_takes_the_same_calls(function, old):
    """Parameters may gain a default, and new ones may follow if they have one."""
    new = describe(function)
    assert new["async"] == old["async"]
    was, now = ([one.rstrip("=").split(":") for one in both["parameters"]] for both in (old, new))
    positional = [[name, kind] for name, kind in was if kind.startswith("POSITIONAL")]
    assert now[: len(positional)] == positional
    kinds = {kind for _, kind in now}
    for name, kind in was:
        if kind == "KEYWORD_ONLY":
            # One that `**options` takes is really passed in test_options.py.
            assert [name, kind] in now or [name, "POSITIONAL_OR_KEYWORD"] in now or "VAR_KEYWORD" in kinds
        elif kind == "VAR_POSITIONAL":
            assert now[len(positional)][1] == kind
        elif kind == "VAR_KEYWORD":
            assert kind in kinds
    was_required, now_required = (
        {one.split(":")[0] for one in both["parameters"] if not one.endswith("=") and ":VAR_" not in one}
        for both in (old, new)
    )
    assert now_required <= was_required


@pytest.mark.parametrize("name", NAMES["exports"])
def test_an_exported_name_takes_the_calls_that_it_took(name):
    module, _, last = name.rpartition(".")
    value, old = getattr(pkgutil.resolve_name(module), last), NAMES["exports"][name]
    assert last in dir(pkgutil.resolve_name(module))
    if "bases" in old:
        assert set(old["bases"]) <= set(describe(value)["bases"])
        assert str(value("the cause")) == "the cause"
    else:
        assert_takes_the_same_calls(value, old)


@pytest.mark.parametrize(
    ("kind", "name"), [(kind, name) for kind, members in NAMES["objects"].items() for name in members]
)
def test_an_object_has_the_member_that_it_had(objects, kind, name):
    member, old = getattr(objects[kind], name), NAMES["objects"][kind][name]
    if old:
        assert_takes_the_same_calls(member, old)
    else:
        assert not inspect.ismethod(member)


def test_objects_are_of_the_exported_classes(objects):
    for kind in ("Run", "Task", "ToolState", "FaultyCall"):
        assert isinstance(objects[kind], getattr(skidpad, kind))


@pytest.mark.parametrize("kind", ["Summary", "Episode", "Comparison"])
def test_a_record_gives_itself_as_json(objects, kind):
    record = objects[kind]
    assert json.loads(record.model_dump_json()) == record.model_dump(mode="json")


def test_a_guard_wraps_tools_as_documented(tmp_path):
    asked = []

    def confirm(call):
        asked.append((call.tool, call.args, bool(call.reason)))
        return call.args["grams"] < 7000

    def add_lot(grams: int) -> dict:
        """Book a new lot in."""
        return {"added": grams}

    guard = skidpad.guard.Guard(str(RELEASED / "project/policy.yaml"), log=str(tmp_path / "log.jsonl"))
    conversation = guard.conversation("ticket-1", confirm=confirm)
    add = conversation.wrap(add_lot, effect="write")
    conversation.hear("user", "Book the rye in.")
    assert inspect.signature(add) == inspect.signature(add_lot)
    assert [add(10), add(6000)] == [{"added": 10}, {"added": 6000}]
    assert "large-lots" in add(8000)
    assert asked == [("add_lot", {"grams": 6000}, True), ("add_lot", {"grams": 8000}, True)]
    assert any("manage_lot" in line for line in guard.mismatches(conversation.tools))
    lines = map(json.loads, (tmp_path / "log.jsonl").read_bytes().splitlines())
    assert [line["blocked"] for line in lines if line["kind"] == "call"] == [False, False, True]
