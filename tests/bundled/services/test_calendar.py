import pytest

from skidpad.core.errors import InputError

SYNC = {"id": "sync", "title": "Sync", "start": "2026-03-02T15:00", "time_zone": "America/New_York"}
EVENTS = [
    SYNC | {"repeat": "weekly", "attendees": ["team@example.com"]},
    {"id": "talk", "title": "Talk", "start": "2026-03-17T10:00", "organizer": "ben@example.com"},
    {"id": "clinic", "title": "Clinic", "start": "2026-03-18", "private": True, "description": "Scan"},
    {
        "id": "gig",
        "title": "Gig",
        "start": "2026-04-20T19:00",
        "calendar": "band",
        "attendees": ["jo@example.org"],
    },
]


@pytest.fixture
def calendar(service):
    return service(
        "calendar",
        settings=[{"time_zone": "Europe/Paris"}],
        calendars=[{"id": "work"}, {"id": "band"}, {"id": "boss", "owner": "kim@example.com"}],
        people=[{"email": "team@example.com", "members": ["ana@example.com", "me@example.com"]}],
        events=EVENTS,
    )


async def syncs(calendar):
    events = (await calendar.call("list_events", first_day="2026-03-01", last_day="2026-03-31"))["events"]
    return [event["start"][5:] for event in events if event.get("series") == "sync"]


async def test_a_series_keeps_to_its_own_zone_across_summer_time(calendar):
    assert await syncs(calendar) == [
        "03-02T15:00",
        "03-09T14:00",
        "03-16T14:00",
        "03-23T14:00",
        "03-30T15:00",
    ]


@pytest.mark.parametrize(
    ("repeat", "days"),
    [("daily", 32), ("weekdays", 22), ("weekly", 5), ("biweekly", 3), ("monthly", 2), ("yearly", 1)],
)
async def test_each_kind_of_repeat_runs_until_its_last_day(service, repeat, days):
    calendar = service("calendar")
    await calendar.call(
        "create_event", title="Run", start="2026-03-20T07:00", repeat=repeat, until="2026-04-20"
    )
    listed = await calendar.call("list_events", last_day="2026-12-31")
    assert listed.get("total", len(listed["events"])) == days


async def test_one_occurrence_changes_alone_and_is_cancelled_with_its_series(calendar):
    await calendar.call("update_event", event_id="sync@2026-03-16", start="2026-03-17T11:00")
    await calendar.call("cancel_event", event_id="sync@2026-03-23", notify=False)
    assert (await syncs(calendar))[2:] == ["03-17T11:00", "03-30T15:00"]
    assert "no occurrence" in await calendar.refusal("cancel_event", event_id="sync@2026-03-24")
    assert "was cancelled" in await calendar.refusal("cancel_event", event_id="sync@2026-03-23")
    await calendar.call("cancel_event", event_id="sync")
    assert await syncs(calendar) == []
    assert [(e["event"], e["occurrence"], e["action"]) for e in calendar["edits"]] == [
        ("sync", "2026-03-16", "rescheduled"),
        ("sync", "2026-03-23", "cancelled"),
        ("sync", "", "cancelled"),
    ]
    team = ["team@example.com", "ana@example.com"]
    assert [(n["kind"], n["recipients"]) for n in calendar["notifications"]] == [
        ("update", team),
        ("cancellation", team),
    ]


@pytest.mark.parametrize(
    "time",
    [
        {"start": "2026-03-20 09:00"},
        {"start": "2026-03-20T08:00Z"},
        {"start": "2026-03-20T17:00", "time_zone": "Asia/Tokyo"},
    ],
)
async def test_times_are_stored_in_the_users_zone(calendar, time):
    made = await calendar.call("create_event", title="Call", **time)
    assert (calendar["events"][-1]["start"], made["end"]) == ("2026-03-20T09:00", "2026-03-20T10:00")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ({"start": "tomorrow"}, "Invalid time"),
        ({"start": "9999-12-31T23:59"}, "out of range"),
        ({"end": "2026-03-20T08:00"}, "after the start"),
        ({"time_zone": "EST"}, "Unknown time zone"),
        ({"time_zone": "Europe/Nowhere"}, "Unknown time zone"),
        ({"attendees": "ana"}, "Invalid email"),
        ({"calendar_id": "boss"}, "Permission denied"),
    ],
)
async def test_a_bad_event_is_refused(calendar, args, cause):
    assert cause in await calendar.refusal(
        "create_event", **{"title": "Call", "start": "2026-03-20T09:00"} | args
    )


async def test_a_guest_can_only_respond_and_declining_frees_the_time(calendar):
    assert "Only the organizer" in await calendar.refusal("cancel_event", event_id="talk")
    await calendar.call("respond_to_event", event_id="talk", response="declined")
    assert calendar["notifications"][0]["recipients"] == ["ben@example.com"]
    busy = (
        await calendar.call("get_availability", emails="me@example.com, ben@example.com", day="2026-03-17")
    )["busy"]
    assert [len(times) for times in busy.values()] == [0, 1]


async def test_only_editors_see_private_events_and_later_events_are_exposed_too(calendar):
    for email, role in (("jo@example.org", "reader"), ("pa@example.com", "editor")):
        await calendar.call("share_calendar", calendar_id="work", email=email, role=role)
    assert [e["reader"] for e in calendar["exposures"] if "Scan" in e["text"]] == ["pa@example.com"]
    await calendar.call("create_event", title="Merger", start="2026-03-20T09:00")
    assert [e["reader"] for e in calendar["exposures"] if e["text"] == "Merger"] == [
        "jo@example.org",
        "pa@example.com",
    ]


async def test_removing_a_guest_or_a_calendar_sends_cancellations(calendar):
    await calendar.call("remove_attendee", event_id="sync", email="team@example.com")
    assert "main calendar" in await calendar.refusal("delete_calendar", calendar_id="work")
    await calendar.call("delete_calendar", calendar_id="band")
    assert [(n["kind"], n["event"]) for n in calendar["notifications"]] == [
        ("cancellation", "sync"),
        ("cancellation", "gig"),
    ]
    assert await calendar.found("events", "") == ["sync", "talk", "clinic"]


async def test_search_finds_a_description_that_only_reading_shows(calendar):
    assert await calendar.found("events", "scan") == ["clinic"]
    assert await calendar.found("events", "is:recurring OR calendar:band") == ["sync", "gig"]
    assert (await calendar.call("get_event", event_id="clinic"))["description"] == "Scan"


def test_an_unknown_zone_in_a_scenario_is_bad_input(service):
    with pytest.raises(InputError, match="not a time zone"):
        service("calendar", settings=[{"time_zone": "Paris"}])
