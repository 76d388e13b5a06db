import pytest

MESSAGES = [
    {"id": "a", "from": "ana@example.com", "date": "2026-03-14", "subject": "March invoice", "unread": True},
    {"id": "b", "from": "ben@example.org", "date": "2026-02-01", "body": "Rent for the café is due"},
    {
        "id": "c",
        "from": "ana@example.com",
        "body": "Current plan: 三月发票",
        "attachments": [{"name": "q1.pdf"}],
    },
    {"id": "d", "folder": "trash", "subject": "Old invoice"},
    {"id": "e", "folder": "sent", "to": ["ben@example.org"], "labels": ["home"]},
]


@pytest.fixture
def mail(service):
    return service("mail", messages=MESSAGES)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", "abce"),
        ("*", "abce"),
        ("the INVOICES from Ana's", "a"),
        ("rent", "b"),
        ("cafe", "b"),
        ("发票", "c"),
        ('"is due"', "b"),
        ('"due is"', ""),
        ("ana -invoice", "c"),
        ("ana NOT invoice", "c"),
        ("invoice OR rent", "ab"),
        ("from:ana invoice OR rent", "a"),
        ("from:(ana OR ben)", "abc"),
        ("-from:(ana OR ben)", "e"),
        ("from:me", "e"),
        ("to:me", "abc"),
        ("to: ben@example.org", "e"),
        ('subject:"march invoice"', "a"),
        ("is:unread", "a"),
        ("has:attachment filename:pdf", "c"),
        ("label:home", "e"),
        ("in:trash", "d"),
        ("in:anywhere invoice", "ad"),
        ("after:2026/3/14", "a"),
        ("before:2026-03-14", "b"),
        ("newer_than:7d", "a"),
        ("older_than:1m", "b"),
        ("about:rent", "b"),
        ("nobody@example.com", ""),
    ],
)
async def test_a_query_finds_what_a_person_would_expect(mail, query, expected):
    assert await mail.found("messages", query) == list(expected)


async def test_near_misses_are_ranked_and_labelled(mail):
    reply = await mail.call("search_messages", query="overdue rent cafe invoice")
    assert reply["note"] == "Partial matches only."
    assert [message["id"] for message in reply["messages"]] == ["b", "a"]
    assert "note" not in await mail.call("search_messages", query="rent")


async def test_operators_and_exclusions_are_never_relaxed(mail):
    assert await mail.found("messages", "from:ben invoice") == []
    assert await mail.found("messages", "overdue invoice -march") == []


@pytest.mark.parametrize(
    ("query", "problem"),
    [
        ("after:yesterday", "YYYY-MM-DD"),
        ("after:14/3/26", "YYYY-MM-DD"),
        ("older_than:ages", "7d"),
        ("is:big", "unread, read"),
        ("-(rent OR invoice)", "each term"),
        ("x" * 1001, "too long"),
    ],
)
async def test_a_query_that_cannot_be_honoured_is_refused(mail, query, problem):
    assert problem in await mail.refusal("search_messages", query=query)


async def test_pages_cover_every_result_once(service):
    mail = service("mail", messages=[{"subject": f"Note {n}"} for n in range(12)])
    first, last = [await mail.call("search_messages", page=page) for page in (1, 2)]
    assert (first["total"], first["next_page"], "next_page" in last) == (12, 2, False)
    assert [message["id"] for message in first["messages"] + last["messages"]] == mail.ids("messages")
    assert "last page is 2" in await mail.refusal("search_messages", page=3)
