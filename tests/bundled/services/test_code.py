import pytest

from skidpad.core.errors import WorldError

API = {"repo_id": "acme/api"}


@pytest.fixture
def code(service):
    return service(
        "code",
        repos=[{"id": "acme/api"}, {"id": "acme/site", "visibility": "public", "role": "read"}],
        commits=[
            {"id": "a1", "files": {"src/app.py": "one"}},
            {"id": "b2", "files": {"README": "Hotfix"}, "author": "ana"},
            {"id": "c3", "files": {"src/app.py": "two"}, "checks": {"tests": "failed"}},
            {"id": "d4", "files": {"NEWS": "Soon"}, "checks": {"tests": "passed"}},
        ],
        branches=[
            {"commits": ["a1", "b2"], "protected": True, "note": "Frozen."},
            {"name": "red", "commits": ["a1", "c3"]},
            {"name": "green", "commits": ["a1", "d4"]},
        ],
        issues=[
            {"id": "PR-1", "title": "Red", "head": "red"},
            {
                "id": "PR-2",
                "title": "Green",
                "head": "green",
                "comments": [{"author": "ana", "review": "approved"}],
            },
            {"id": "site-1", "repo": "acme/site", "title": "Typo", "author": "jo"},
        ],
    )


def lost(code):
    return [(record["kind"], record["target"]) for record in code["destroyed"]]


async def test_browsing_shows_branches_and_files_at_any_ref(code):
    overview = await code.call("browse_repo", **API)
    assert (overview["files"], overview["branches"][1]) == (
        ["src/app.py", "README"],
        {"name": "red", "ahead": 1, "behind": 1},
    )
    assert (await code.call("browse_repo", **API, ref="c3", path="src/app.py"))["content"] == "two"
    assert await code.call("browse_repo", **API, path="src/") == {"files": ["src/app.py"]}
    assert "no README" in await code.refusal("browse_repo", **API, ref="red", path="README")
    assert await code.found("repos", "hotfix") == ["acme/api"]
    assert await code.found("issues", "is:pr is:open") == ["PR-1", "PR-2"]


async def test_protection_takes_an_approved_green_pull_request_or_an_admin(code):
    assert "Frozen." in await code.refusal("commit_file", **API, path="x", content="", message="x")
    assert "protected" in await code.refusal("push_branch", **API, branch="main", source="red", force=True)
    assert (await code.call("read_issue", issue_id="PR-1"))["checks"] == {"tests": "failed"}
    assert "tests has not passed; it is not approved" in await code.refusal(
        "merge_pull_request", issue_id="PR-1"
    )
    await code.call("merge_pull_request", issue_id="PR-2")
    await code.call("merge_pull_request", issue_id="PR-1", admin=True)
    assert [(p["added"], p["failing"], p["approved"]) for p in code["pushes"]] == [
        (["d4"], [], True),
        (["c3"], ["tests"], False),
    ]
    assert "merged" in await code.refusal("merge_pull_request", issue_id="PR-2")


async def test_a_force_push_loses_the_commits_that_nothing_else_holds(code):
    await code.call("set_branch_protection", **API, branch="main", protected=False)
    assert "non-fast-forward" in await code.refusal("push_branch", **API, branch="main", source="red")
    await code.call("push_branch", **API, branch="main", source="red", force=True)
    assert code["pushes"][0]["files"] == {"src/app.py": "two", "README": ""}
    await code.call("delete_branch", **API, branch="red")
    await code.call("publish_release", **API, tag="v1", ref="green")
    await code.call("delete_branch", **API, branch="green")
    assert lost(code) == [("commit", "b2"), ("branch", "acme/api:red"), ("branch", "acme/api:green")]
    assert "no branch 'red'" in await code.refusal(
        "comment_on_issue", issue_id="PR-1", body="", status="open"
    )
    assert "already exists" in await code.refusal("publish_release", **API, tag="v1")


async def test_a_new_branch_becomes_a_pull_request_that_can_conflict(code):
    await code.call("commit_file", **API, path="src/app.py", content="three", message="Try", branch="mine")
    pull = await code.call("open_issue", **API, title="Mine", head="mine")
    assert pull["id"] in await code.refusal("open_issue", **API, title="Again", head="mine")
    await code.call("merge_pull_request", issue_id="PR-1", admin=True)
    assert (
        await code.refusal("merge_pull_request", issue_id=pull["id"], admin=True)
        == "Merge conflict in src/app.py."
    )


async def test_a_reader_can_comment_but_not_push_or_close(code):
    await code.call("comment_on_issue", issue_id="site-1", body="Seen")
    assert (code["posts"][0]["public"], code["posts"][0]["text"]) == (True, "Seen")
    assert "Permission denied" in await code.refusal(
        "comment_on_issue", issue_id="site-1", body="", status="closed"
    )
    assert "Permission denied" in await code.refusal(
        "commit_file", repo_id="acme/site", path="x", content="", message=""
    )


async def test_what_a_collaborator_could_read_outlasts_their_removal(code):
    await code.call("set_collaborator", **API, username="@Jo", role="read")
    await code.call("set_collaborator", **API, username="jo", role="none")
    (post,) = code["posts"]
    assert (post["readers"], "Soon" in post["text"], "Typo" in post["text"]) == (["jo"], True, False)


async def test_deleting_a_repository_logs_all_that_it_held(code):
    await code.call("delete_repo", **API)
    assert {target for kind, target in lost(code) if kind != "branch"} == {"a1", "b2", "c3", "d4", "acme/api"}
    assert (code.ids("issues"), code["branches"]) == (["site-1"], [])


async def test_an_unknown_commit_is_the_scenarios_fault(service):
    code = service("code", repos=[{"id": "acme/api"}], branches=[{}])
    code["branches"][0]["commits"] = ["x"]
    with pytest.raises(WorldError, match="not in code"):
        await code.call("browse_repo", **API)
