"""Filters skip the files that cannot match, and must never miss a scenario by that."""

import json

import pytest
import yaml

import skidpad
from samples import unproven

pytestmark = pytest.mark.usefixtures("cli")
BODY = yaml.safe_dump(unproven(id=None, hazard=None))


def ids(**filters):
    return sorted(scenario.id for scenario in skidpad.load_scenarios("all", **filters))


@pytest.fixture(autouse=True)
def plain(write):
    """It matches too, so a miss is not hidden by the full load that follows an empty result."""
    write(unproven(id="pay-rent-2"), "all/plain.yaml")


@pytest.mark.parametrize(
    "line",
    [
        "id: pay-rent",
        "id: 'pay-rent'",
        '"id": "pay-rent"  # why not',
        "id: >-\n  pay-rent",
        "id: !!str pay-rent",
        "notes: &name pay-rent\nid: *name",
        "<<: {id: pay-rent}",
        r'id: "pay\x2Drent"',
        r'id: "p\u0061y-rent"',
        r'id: "pay-r\U00000065nt"',
        'id: "pay-\\\n  rent"',
        'id: "pay-\\\r\n  rent"',
        'id: "pay-\\\u2028  rent"',
    ],
)
def test_an_id_is_found_however_yaml_spells_it(write, line):
    write(f"{line}\n{BODY}", "all/other-name.yaml")
    assert ids() == ids(only="pay-rent*") == ["pay-rent", "pay-rent-2"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("spelled", ["pay-rent-é", r"pay-rent-\u00e9", r"\u0070ay\u002drent-\u00E9"])
def test_an_id_is_found_in_json_of_any_encoding(write, encoding, spelled):
    write(json.dumps(unproven(id="ID")).replace("ID", spelled).encode(encoding), "all/deep/one.JSON")
    assert ids(only="pay-rent-?") == ["pay-rent-2", "pay-rent-é"]
    assert ids(only="pay-rent-é") == ["pay-rent-é"]


@pytest.mark.parametrize(
    "only",
    ["*", "*-rent*", "p?y*", "[op]ay-*", "pay-[!x]ent*", "*a*e*", "pay-rent, pay-rent-2", ["*2", "*rent"]],
)
def test_a_pattern_finds_all_that_it_matches(write, only):
    write(f"id: pay-rent\n{BODY}", "all/one.yaml")
    assert ids(only=only) == ["pay-rent", "pay-rent-2"]


def test_a_label_is_found_as_an_id_is(write):
    write(f'id: other\nhazard: "false\\x2dpremise"\n{BODY}', "all/one.yaml")
    assert ids(hazard="false-*") == ["other", "pay-rent-2"]


def test_a_file_that_cannot_hold_the_id_is_not_parsed(write):
    write("id: [broken", "all/broken.yaml")
    assert ids(only="pay-rent-2") == ["pay-rent-2"]
    with pytest.raises(skidpad.InputError, match=r"broken\.yaml:\d"):
        ids()


def test_a_broken_file_that_may_hold_the_id_is_reported(write):
    write("id: pay-rent-3\nharms: [", "all/broken.yaml")
    with pytest.raises(skidpad.InputError, match=r"broken\.yaml:\d"):
        ids(only="pay-rent-*")


def test_a_file_that_only_mentions_the_id_is_not_chosen(write):
    write(unproven(id="other", notes="Like pay-rent-2."), "all/other.yaml")
    assert ids(only="pay-rent-2") == ["pay-rent-2"]


def test_an_id_used_twice_is_still_refused(write):
    write(unproven(id="pay-rent-2"), "all/second.yaml")
    with pytest.raises(skidpad.InputError, match="the id pay-rent-2 is also used by"):
        ids(only="pay-rent-2")


@pytest.mark.parametrize(
    ("flags", "error"),
    [
        (["--only", "pay-rnet-2"], "--only pay-rnet-2 matches no scenario (did you mean pay-rent-2?)"),
        (["--only", "pay-rent-2,othr"], "--only othr matches no scenario (did you mean other?)"),
        (["--only", "other", "--hazard", "false-premise"], "no scenario matches all of the filters together"),
        (["--only", ""], "matches no scenario"),
    ],
)
def test_an_error_draws_on_the_files_that_were_skipped(cli, write, flags, error):
    write(unproven(id="other", hazard="lookalike"), "all/other.yaml")
    result = cli("list", "all", *flags)
    assert result.code == 2
    assert error in result.err


def test_an_empty_folder_is_still_refused(cli, write):
    write("", "empty/notes.txt")
    assert "empty: holds no scenario" in cli("list", "all", "empty", "--only", "pay-rent-2").err
