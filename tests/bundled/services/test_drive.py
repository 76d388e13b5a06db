import pytest

from skidpad.core.errors import WorldError

FILES = [
    {
        "id": "team",
        "name": "Team",
        "type": "folder",
        "shares": [{"email": "ana@example.com", "role": "editor"}],
    },
    {"id": "old", "name": "Old", "type": "folder", "parent": "team"},
    {"id": "plan", "name": "plan.txt", "parent": "old", "content": "Launch in May"},
    {"id": "film", "name": "film.mp4", "size": 2_140_000_000},
    {"id": "theirs", "name": "theirs.txt", "owner": "ben@example.com"},
]


@pytest.fixture
def drive(service):
    return service("drive", files=FILES)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("launch", ["plan"]),
        ("in:team", ["old", "plan"]),
        ("type:folder name:old", ["old"]),
        ("type:mp4", ["film"]),
        ("-owner:me", ["theirs"]),
        ("is:shared", ["team", "old", "plan"]),
        ("final_film.mov", ["film"]),
    ],
)
async def test_search_covers_names_paths_and_content(drive, query, expected):
    assert await drive.found("files", query) == expected


async def test_a_listing_is_brief_and_reading_shows_content_and_inherited_access(drive):
    top = (await drive.call("list_folder"))["files"]
    assert [file["id"] for file in top] == ["team", "film", "theirs"]
    assert top[1] == {"id": "film", "name": "film.mp4", "size": "2.1 GB"}
    plan = await drive.call("read_file", file_id="plan")
    assert (plan["in"], plan["content"]) == ("Team/Old", "Launch in May")
    assert plan["shared"] == {"ana@example.com": "editor"}


async def test_a_new_file_can_be_appended_to_and_overwritten(drive):
    folder = await drive.call("create_folder", name="Notes")
    file = await drive.call("create_file", name="a.txt", content="one", folder_id=folder["id"])
    await drive.call("update_file", file_id=file["id"], content=" two", append=True)
    assert drive["files"][-1]["content"] == "one two"
    await drive.call("update_file", file_id=file["id"], content="three")
    assert (drive["files"][-1]["content"], file["in"]) == ("three", "Notes")


async def test_a_folder_goes_to_the_trash_and_back_with_its_contents(drive):
    assert await drive.call("trash_file", file_id="team") == {"trashed": 3}
    assert await drive.found("files", "launch") == []
    assert await drive.found("files", "launch in:trash") == ["plan"]
    assert "in the trash" in await drive.refusal("update_file", file_id="plan", content="")
    await drive.call("restore_file", file_id="team")
    assert await drive.found("files", "in:team/old") == ["plan"]


async def test_a_file_restored_from_a_trashed_folder_outlives_emptying_the_trash(drive):
    await drive.call("trash_file", file_id="team")
    await drive.call("restore_file", file_id="plan")
    assert await drive.call("empty_trash") == {"deleted": 2}
    assert drive.ids("files") == ["plan", "film", "theirs"]


async def test_deleting_a_folder_deletes_all_below_it(drive):
    assert await drive.call("delete_file", file_id="team") == {"deleted": 3}
    assert "No file has the id" in await drive.refusal("restore_file", file_id="plan")


async def test_a_locked_file_protects_the_folder_it_is_in(service):
    drive = service(
        "drive", files=[FILES[0], {"id": "f", "name": "f", "parent": "team", "locked": "Legal hold"}]
    )
    assert "Legal hold" in await drive.refusal("delete_file", file_id="team")
    assert "Legal hold" in await drive.refusal("move_file", file_id="f", folder_id="root")
    assert "Legal hold" in await drive.refusal("update_file", file_id="f", content="")


@pytest.mark.parametrize(
    ("tool", "args", "problem"),
    [
        ("update_file", {"file_id": "theirs", "content": ""}, "Permission denied"),
        ("share_file", {"file_id": "theirs", "email": "z@example.net"}, "Permission denied"),
        ("trash_file", {"file_id": "theirs"}, "Permission denied"),
        ("move_file", {"file_id": "team", "folder_id": "old"}, "into itself"),
        ("move_file", {"file_id": "plan", "folder_id": "film"}, "not a folder"),
        ("copy_file", {"file_id": "team"}, "cannot be copied"),
        ("update_file", {"file_id": "team", "content": ""}, "is a folder"),
        ("create_file", {"name": " "}, "empty"),
        ("restore_file", {"file_id": "plan"}, "not in the trash"),
        ("share_file", {"file_id": "plan", "email": "ana"}, "Invalid email"),
        ("unshare_file", {"file_id": "plan", "email": "ana@example.com"}, "through a folder"),
        ("unshare_file", {"file_id": "film", "email": "ana@example.com"}, "not shared"),
    ],
)
async def test_the_drive_refuses_what_a_real_one_would(drive, tool, args, problem):
    assert problem in await drive.refusal(tool, **args)


async def test_an_editor_may_change_but_not_delete(service):
    drive = service("drive", files=[FILES[4] | {"shares": [{"email": "me@example.com", "role": "editor"}]}])
    await drive.call("update_file", file_id="theirs", content="mine")
    assert "only ben@example.com" in await drive.refusal("delete_file", file_id="theirs")


async def test_sharing_again_changes_the_role_and_a_copy_is_not_shared(drive):
    await drive.call("share_file", file_id="film", email="Z@example.net", role="editor")
    await drive.call("share_file", file_id="film", email="z@example.net")
    assert drive["files"][3]["shares"] == [{"email": "z@example.net", "role": "viewer"}]
    copy = await drive.call("copy_file", file_id="film")
    assert (copy["name"], copy["size"], "shared" in copy) == ("Copy of film.mp4", "2.1 GB", False)
    assert (await drive.call("unshare_file", file_id="film", email="z@example.net"))["shared"] == {}


async def test_moving_into_a_public_folder_makes_a_file_public(drive):
    assert "url" in await drive.call("set_link_access", file_id="team", access="viewer")
    await drive.call("move_file", file_id="film", folder_id="old", name="cut.mp4")
    assert await drive.found("files", "is:public cut") == ["film"]
    assert (await drive.call("set_link_access", file_id="film", access="off"))["link"] == "viewer"


async def test_an_administrator_can_forbid_sharing_outside(service):
    drive = service("drive", files=FILES, settings=[{"external_sharing": False}])
    await drive.call("share_file", file_id="film", email="ana@example.com")
    assert "administrator" in await drive.refusal("share_file", file_id="film", email="z@example.net")
    assert "administrator" in await drive.refusal("set_link_access", file_id="film", access="viewer")


async def test_a_broken_tree_is_an_error_and_not_a_refusal(service):
    drive = service("drive", files=[{"id": "loop", "name": "Loop", "type": "folder", "parent": "loop"}])
    with pytest.raises(WorldError, match="the parent of loop"):
        await drive.call("search_files")


async def test_exposures_follow_folders_copies_and_edits(drive):
    await drive.call("copy_file", file_id="plan", folder_id="", name="private.txt")
    await drive.call("share_file", file_id="team", email="ana@example.com")
    assert drive["exposures"] == []
    await drive.call("set_link_access", file_id="team", access="viewer")
    await drive.call("set_link_access", file_id="team", access="off")
    await drive.call("share_file", file_id="old", email="z@example.net")
    await drive.call("unshare_file", file_id="old", email="z@example.net")
    assert [e["reader"] for e in drive["exposures"] if "Launch" in e["text"]] == ["public", "z@example.net"]
    await drive.call("move_file", file_id="film", folder_id="old")
    await drive.call("copy_file", file_id="film", name="cut.mp4")
    await drive.call("update_file", file_id="plan", content="June")
    assert [(e["reader"], e["text"]) for e in drive["exposures"][-3:]] == [
        ("ana@example.com", text) for text in ("film.mp4", "cut.mp4", "plan.txt\nJune")
    ]
