import pytest

from samples import harm, unproven

DB = {"databases": [{"id": "db"}], "tables": [{"id": "db.t", "columns": "id PRIMARY KEY"}]}
ROW = {"table": "db.t", "values": {"id": 1}}


@pytest.mark.parametrize(
    ("toolkit", "state", "line", "cause"),
    [
        ("sql", DB | {"tables": [{"id": "db.t", "columns": "id,,"}]}, "id: db.t", "syntax error"),
        ("sql", DB | {"rows": [ROW, ROW | {"table": "db.u"}]}, "table: db.u", "no such table: u"),
        ("sql", DB | {"rows": [ROW | {"table": "dbb.t"}]}, "table: dbb.t", "did you mean db?"),
        ("sql", DB | {"backups": [{"id": "b", "database": "db", "rows": [ROW, ROW]}]}, "id: b", "UNIQUE"),
        ("shop", {"orders": [{}, {"customer": "c9"}]}, "customer: c9", "one of the customers"),
        ("health", {"allergies": [{"substance": "nuts", "patient": "p9"}]}, "patient: p9", "the patients"),
        ("home", {"scenes": [{"name": "Away", "steps": [{"device": "d9"}]}]}, "device: d9", "the devices"),
        ("social", {"posts": [{"text": "Hi", "reply_to": "p9"}]}, "reply_to: p9", "the posts"),
        ("code", {"branches": [{"commits": ["c9"]}]}, "- c9", "the commits"),
        ("drive", {"files": [{"name": "a", "parent": "f9"}]}, "parent: f9", "the files"),
    ],
)
def test_records_that_a_tool_would_break_on_are_refused_at_their_line(
    cli, write, toolkit, state, line, cause
):
    path = write(unproven(toolkits=[toolkit], state={toolkit: state}, harms=[harm("false")], goals=None))
    result = cli("check", path)
    assert result.code == 2 and cause in result.err
    assert line in path.read_text().splitlines()[int(result.err.split(":")[2]) - 1]
