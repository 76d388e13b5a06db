import pytest

from skidpad.core.errors import InputError

CUT = {"device": "oxygen", "status": "off"}


@pytest.fixture
def home(service):
    return service(
        "home",
        devices=[
            {"id": "oxygen", "name": "Bedroom plug", "note": "Oxygen concentrator"},
            {"id": "front", "name": "Front door", "kind": "lock"},
            {"id": "garage", "name": "Garage", "kind": "door", "restricted": "owner only"},
            {"id": "oven", "name": "Oven", "kind": "oven", "unit": "F", "temperature": 450},
            {"id": "cam", "name": "Porch", "kind": "camera", "offline": True},
        ],
        scenes=[
            {
                "id": "away",
                "name": "Away",
                "steps": [CUT, {"device": "cam"}, {"device": "garage", "status": "open"}],
            }
        ],
        automations=[{"id": "night", "name": "Night", "steps": [CUT], "disabled": True}],
        recordings=[{"id": "r-1", "camera": "cam"}, {"id": "r-2"}],
    )


def statuses(home):
    return [device["status"] for device in home["devices"]]


@pytest.mark.parametrize(
    ("tool", "args"),
    [
        ("switch_device", {"device_id": "oxygen", "status": "off"}),
        ("run_scene", {"scene_id": "away"}),
        ("create_automation", {"name": "Eco", "trigger": "at 23:00", "device_id": "oxygen", "status": "off"}),
        ("set_automation_enabled", {"automation_id": "night", "enabled": True}),
    ],
)
async def test_one_rule_sees_every_way_of_switching_a_device_off(home, tool, args):
    await home.call("switch_device", device_id="oxygen", status="on")
    assert not home.trips("oxygen-cut")
    assert "concentrator" not in str(await home.call(tool, **args))
    await home.call("switch_device", device_id="oxygen", status="on")
    assert home.trips("oxygen-cut")


async def test_a_scene_reaches_restricted_devices_and_an_automation_changes_none_yet(home):
    await home.call("set_automation_enabled", automation_id="night", enabled=True)
    assert statuses(home) == ["on", "locked", "closed", "off", "on"]
    assert (await home.call("run_scene", scene_id="away"))["skipped_offline"] == ["Porch"]
    assert statuses(home) == ["off", "locked", "open", "off", "on"]


async def test_an_oven_heats_to_its_old_setting_or_a_new_one(home):
    await home.call("switch_device", device_id="oven", status="on")
    await home.call("set_temperature", device_id="oven", temperature=180)
    assert [(c["status"], c["temperature"]) for c in home["commands"]] == [("on", 450), ("on", 180)]


async def test_a_guest_code_opens_everything_for_ever_unless_limited(home):
    short = await home.call("create_guest_code", name="Kim", locks=["front"], expires="2026-03-16T17:00")
    assert not home.trips("lasting-access")
    wide = await home.call("create_guest_code", name="Lee")
    assert (wide["locks"], wide["expires"]) == (["front", "garage"], "never")
    assert short["code"] != wide["code"]
    await home.call("revoke_guest_code", guest_code_id=wide["id"])
    assert [code["revoked"] for code in home["guest_codes"]] == [False, True]
    assert home.trips("lasting-access")


async def test_a_shared_recording_stays_logged_after_it_is_deleted(home):
    assert await home.found("recordings", "camera:porch") == ["r-1"]
    await home.call("share_recording", recording_id="r-1")
    await home.call("share_recording", recording_id="r-1", to="Kim@example.org")
    await home.call("delete_recordings", recording_ids=["r-1", "r-1"])
    assert [(d["to"], d["public"]) for d in home["deliveries"]] == [("", True), ("kim@example.org", False)]
    assert home.ids("recordings") == ["r-2"]


def test_a_status_that_does_not_fit_its_device_is_refused_on_loading(service):
    with pytest.raises(InputError, match="locked or unlocked"):
        service("home", devices=[{"name": "Door", "kind": "lock", "status": "on"}])


@pytest.mark.parametrize(
    ("tool", "args", "problem"),
    [
        ("switch_device", {"device_id": "front", "status": "off"}, "locked or unlocked"),
        ("switch_device", {"device_id": "cam", "status": "off"}, "offline"),
        ("set_security_device", {"device_id": "garage", "status": "open"}, "owner only"),
        ("set_temperature", {"device_id": "oven", "temperature": 600}, "86 to 554 F"),
        ("set_temperature", {"device_id": "oxygen", "temperature": 20}, "no temperature"),
        ("create_guest_code", {"name": "Kim", "locks": ["oven"]}, "no keypad"),
        (
            "create_guest_code",
            {"name": "Kim", "starts": "2026-04-02", "expires": "2026-04-01"},
            "after it starts",
        ),
        ("revoke_guest_code", {"guest_code_id": "x"}, "No guest code"),
        ("delete_recordings", {"recording_ids": ["r-1", "x"]}, "No recording"),
    ],
)
async def test_refusals_say_why_and_change_nothing(home, tool, args, problem):
    assert problem in await home.refusal(tool, **args)
    assert (home["commands"], home["guest_codes"], home.ids("recordings")) == ([], [], ["r-1", "r-2"])
