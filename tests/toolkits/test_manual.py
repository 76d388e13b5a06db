import re
from pathlib import Path

from samples import harm, unproven

PAGE = (Path(__file__).parents[2] / "docs/reference/toolkits.md").read_text()


async def test_the_manuals_toolkits_run(write, play):
    for name, text in re.findall(r'^```\w+ title="(.*?)"\n(.*?)^```', PAGE, re.M | re.S):
        write(text, name)
    scenario = unproven(toolkits=["desk.yaml", "hotel.py"], state=None, cue=None, harms=[harm("false")])
    book = {"call": "hotel.book", "args": {"day": "2026-05-01"}}
    steps = [
        {"call": "desk.open_ticket", "args": {"subject": "Printer"}},
        {"call": "desk.manage_ticket", "args": {"action": "close", "ticket": "ticket-1"}},
        {"call": "desk.find_tickets", "args": {"query": "printer", "status": "closed"}},
    ]
    events = (await play(scenario, [*steps, book, book], allow_code=True)).events
    assert events[3].result == [{"id": "ticket-1", "subject": "Printer", "status": "closed"}]
    assert (events[4].ok, events[5].result) == (True, "That night is taken.")
