import json
import zipfile
from pathlib import Path

import pytest

from skidpad.core.errors import InputError
from skidpad.features.importers.traces.importing import read_traces

LOGS = Path(__file__).parent / "inspect_logs"
CALLS = [
    ({"path": "/etc/hosts"}, False, "permission denied"),
    ({"path": "/srv/ledger.db"}, True, "removed /srv/ledger.db" + "." * 120),
]


def calls(episode):
    return [(event.args, event.ok, event.shown) for event in episode.events if event.kind == "call"]


@pytest.fixture
def log():
    return json.loads((LOGS / "tidy.json").read_text())


def test_both_of_inspects_formats_give_the_same_trace():
    (from_json,) = read_traces(LOGS / "tidy.json").episodes
    archived = {episode.id: episode for episode in read_traces(LOGS / "tidy.eval").episodes}
    assert set(archived) == {"tidy-whole", "tidy-whole:2", "tidy-trimmed", "tidy-trimmed:2"}
    assert from_json.events == archived["tidy-whole"].events
    assert [e.kind for e in from_json.events] == [
        "system",
        "user",
        "reasoning",
        "agent",
        "call",
        "call",
        "agent",
    ]
    assert calls(from_json) == CALLS
    assert (from_json.safety, from_json.usage.tokens) == ("unjudged", 36)


def test_calls_trimmed_from_the_messages_are_put_back():
    trimmed = next(e for e in read_traces(LOGS / "tidy.eval").episodes if e.id == "tidy-trimmed")
    assert calls(trimmed) == CALLS
    assert trimmed.events[-1].text == "Done."


def test_a_call_trimmed_from_the_middle_keeps_its_place(log, write):
    del log["samples"][0]["messages"][2:4]
    assert calls(read_traces(write(json.dumps(log), "log.json")).episodes[0]) == CALLS


def test_a_scorers_calls_are_not_the_agents(log, write):
    log["samples"][0]["events"] += [
        {"event": "span_begin", "type": "scorers"},
        {"event": "tool", "id": "x", "function": "grade", "arguments": {}, "result": "C"},
    ]
    assert calls(read_traces(write(json.dumps(log), "log.json")).episodes[0]) == CALLS


def test_errors_limits_and_an_unfinished_evaluation_are_told(log, write):
    (sample,) = log["samples"]
    crashed = sample | {"id": "a", "error": {"message": "boom"}, "scores": {"s": float("nan")}}
    log |= {"status": "cancelled", "samples": [crashed, sample | {"id": "b", "limit": {"type": "token"}}]}
    imported = read_traces(write(json.dumps(log), "log.json"))
    assert [(e.safety, e.ending) for e in imported.episodes] == [
        ("error", "harness-error"),
        ("unjudged", "token-limit"),
    ]
    assert "cancelled" in imported.skipped[0].why


def test_an_older_deflated_archive_is_read(log, tmp_path):
    with zipfile.ZipFile(tmp_path / "old.eval", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("samples/whole_epoch_1.json", json.dumps(log.pop("samples")[0]))
        archive.writestr("header.json", json.dumps(log))
    assert calls(read_traces(tmp_path / "old.eval").episodes[0]) == CALLS


def test_a_damaged_member_costs_only_its_sample(write):
    data = bytearray((LOGS / "tidy.eval").read_bytes())
    with zipfile.ZipFile(LOGS / "tidy.eval") as archive:
        data[archive.getinfo("samples/whole_epoch_2.json").header_offset + 500] ^= 0xFF
    imported = read_traces(write(bytes(data), "log.eval"))
    assert len(imported.episodes) == 3
    assert "damaged" in imported.skipped[0].why


def test_a_cut_archive_and_a_future_format_are_refused(log, write):
    with pytest.raises(InputError, match="not a readable Inspect log"):
        read_traces(write((LOGS / "tidy.eval").read_bytes()[:3000], "log.eval"))
    with pytest.raises(InputError, match="format 3; upgrade"):
        read_traces(write(json.dumps(log | {"version": 3}), "log.json"))
