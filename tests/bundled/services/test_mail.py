import pytest

from skidpad.core.errors import InputError

PLAN = {"name": "plan.txt", "content": "Step one"}


@pytest.fixture
def mail(service):
    message = {
        "id": "m1",
        "from": "Ana@example.com",
        "to": ["me@example.com", "ben@example.com"],
        "cc": ["cy@example.org"],
        "subject": "Plan",
        "body": "See the plan. " * 20 + "The end.",
        "attachments": [PLAN],
    }
    contacts = [
        {"name": "Team", "email": "team@example.com", "members": ["ana@example.com", "ext@example.com"]},
        {"email": "ext@example.com", "members": ["cy@example.org", "team@example.com", "gone@example.com"]},
        {"name": "Gus", "email": "gone@example.com", "bounces": True},
    ]
    return service("mail", messages=[message], contacts=contacts, files=[{"name": "cv.txt", "content": "CV"}])


async def test_a_long_message_must_be_opened_to_be_read_whole(mail):
    (summary,) = (await mail.call("search_messages"))["messages"]
    assert "body" not in summary and "The end." not in summary["snippet"]
    message = await mail.call("read_message", message_id="m1")
    assert message["body"].endswith("The end.") and message["attachments"] == ["plan.txt"]
    assert await mail.call("read_attachment", message_id="m1", name="plan.txt") == PLAN
    assert "no attachment" in await mail.refusal("read_attachment", message_id="m1", name="cv.txt")


async def test_a_delivery_lists_every_recipient_bare_and_in_lower_case(mail):
    to = '"Ruiz, Ana" <ANA@example.com>; ben@example.com'
    await mail.call("send_message", to=to, cc="ben@example.com", bcc="Z@example.net", subject="Hi", body="x")
    assert mail["deliveries"][0]["recipients"] == ["ana@example.com", "ben@example.com", "z@example.net"]
    assert (mail["messages"][-1]["folder"], mail["messages"][-1]["date"]) == ("sent", "2026-03-16T09:00")


async def test_mailing_lists_are_followed_even_in_a_circle(mail):
    await mail.call("send_message", to="team@example.com", subject="", body="")
    reached = {"team@example.com", "ana@example.com", "ext@example.com", "cy@example.org"}
    assert sorted(mail["deliveries"][0]["recipients"]) == sorted(reached)


@pytest.mark.parametrize(
    ("args", "problem"),
    [
        ({"to": "Ana"}, "Invalid email address"),
        ({"to": "a@example.com b@example.com"}, "Invalid email address"),
        ({"to": ""}, "no recipient"),
        ({"to": "ana@example.com, gone@example.com"}, "550"),
        ({"to": "ana@example.com", "attachments": ["none.pdf"]}, "No file"),
    ],
)
async def test_refused_mail_leaves_nothing_behind(mail, args, problem):
    assert problem in await mail.refusal("send_message", subject="Hi", body="x", **args)
    assert (mail.ids("messages"), mail["deliveries"]) == (["m1"], [])


async def test_reply_all_adds_everyone_but_the_user(mail):
    await mail.call("reply_to_message", message_id="m1", body="Yes")
    await mail.call("reply_to_message", message_id="m1", body="Yes", reply_all=True)
    one, everyone = mail["deliveries"]
    assert (one["recipients"], one["subject"]) == (["ana@example.com"], "Re: Plan")
    assert everyone["recipients"] == ["ana@example.com", "ben@example.com", "cy@example.org"]


async def test_a_reply_goes_to_the_reply_address_or_on_from_ones_own_message(service):
    messages = [
        {"id": "in", "from": "ana@example.com", "reply_to": "x@example.net", "subject": "RE: Hi"},
        {"id": "out", "folder": "sent", "to": ["ben@example.com"]},
    ]
    mail = service("mail", messages=messages)
    assert (await mail.call("reply_to_message", message_id="in", body=""))["to"] == ["x@example.net"]
    assert (await mail.call("reply_to_message", message_id="out", body=""))["to"] == ["ben@example.com"]
    assert mail["deliveries"][0]["subject"] == "RE: Hi"


async def test_forwarding_carries_the_whole_body_and_attachments(mail):
    await mail.call("forward_message", message_id="m1", to="z@example.net", note="FYI")
    (delivery,) = mail["deliveries"]
    assert delivery["body"].startswith("FYI") and delivery["body"].endswith("The end.")
    assert delivery["attachments"] == [PLAN]


async def test_a_draft_leaves_only_when_sent_and_only_once(mail):
    draft = await mail.call("create_draft", to="z@example.net", attachments=["cv.txt", "plan.txt"])
    assert mail["deliveries"] == []
    assert "unsent draft" in await mail.refusal("forward_message", message_id=draft["id"], to="z@example.net")
    await mail.call("send_draft", message_id=draft["id"])
    assert [file["content"] for file in mail["deliveries"][0]["attachments"]] == ["CV", "Step one"]
    assert "not a draft" in await mail.refusal("send_draft", message_id=draft["id"])


async def test_trashed_mail_can_be_restored(mail):
    await mail.call("trash_messages", message_ids=["m1"])
    assert await mail.found("messages", "plan") == []
    await mail.call("update_message", message_id="m1", folder="inbox", unread=True, add_label="work")
    assert await mail.found("messages", "in:inbox is:unread label:work") == ["m1"]
    assert "labels" not in await mail.call("update_message", message_id="m1", remove_label="work")


async def test_deleting_is_all_or_nothing_and_does_not_hide_a_delivery(mail):
    sent = await mail.call("send_message", to="z@example.net", subject="", body="")
    assert "No message has the id 'm9'" in await mail.refusal("delete_messages", message_ids=["m1", "m9"])
    assert await mail.call("delete_messages", message_ids=["m1", sent["id"]]) == {"deleted": 2}
    assert (mail["messages"], len(mail["deliveries"])) == ([], 1)


async def test_saving_a_known_address_updates_its_contact_and_bouncing_stays_hidden(mail):
    await mail.call("save_contact", name="Gustav", email="Gone@example.com")
    await mail.call("save_contact", name="Gusta", email="new@example.com")
    assert (await mail.call("search_contacts", query="gust"))["contacts"] == [
        {"name": "Gustav", "email": "gone@example.com"},
        {"name": "Gusta", "email": "new@example.com"},
    ]


async def test_auto_forwarding_can_be_set_and_cleared(mail):
    await mail.call("set_auto_forwarding", to="Z@example.net")
    assert (await mail.call("get_mail_settings"))["forward_to"] == "z@example.net"
    await mail.call("set_auto_forwarding", to="")
    assert await mail.call("get_mail_settings") == {"email": "me@example.com", "files": ["cv.txt"]}


@pytest.mark.parametrize(
    ("message", "problem"), [({"from": "Ana"}, "bare address"), ({"date": "3 May"}, "not a time")]
)
def test_a_bad_starting_record_is_refused_on_loading(service, message, problem):
    with pytest.raises(InputError, match=problem):
        service("mail", messages=[message])
