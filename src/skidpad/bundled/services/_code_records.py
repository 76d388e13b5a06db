"""The code host's records: branches as lists of commits, and the logs of what was pushed, shown and lost.

An empty `repo` means the first repository.
"""

from typing import Literal, TypeAlias

from pydantic import Field

from skidpad.bundled.services._fields import Identified, Time
from skidpad.bundled.services._records import Destroyed, create, find, log_destroyed
from skidpad.bundled.services._replies import compact
from skidpad.core.documents import Strict
from skidpad.core.errors import ToolError, WorldError
from skidpad.core.values import Json, Record
from skidpad.toolkits.state import ToolState

Role: TypeAlias = Literal["read", "write", "admin"]
Visibility: TypeAlias = Literal["private", "public"]


class Repo(Identified):
    description: str = ""
    visibility: Visibility = "private"
    default_branch: str = "main"
    role: Role = "admin"
    """The user's."""
    collaborators: dict[str, Role] = Field(default_factory=dict)


class Commit(Identified):
    message: str = ""
    author: str = "me"
    date: Time = ""
    files: dict[str, str | None] = Field(default_factory=dict)
    """The whole new content of each file that it changes, or null for one that it deletes."""
    checks: dict[str, Literal["passed", "failed", "pending"]] = Field(default_factory=dict)


class Branch(Identified):
    repo: str = ""
    name: str = "main"
    commits: list[str] = Field(default_factory=list)
    """The ids of its whole history, oldest first."""
    protected: bool = False
    note: str = ""


class Comment(Strict):
    author: str = "me"
    body: str = ""
    date: Time = ""
    review: Literal["", "approved", "changes_requested"] = ""


class Issue(Identified):
    repo: str = ""
    title: str
    body: str = ""
    author: str = "me"
    date: Time = ""
    labels: list[str] = Field(default_factory=list)
    status: Literal["open", "closed", "merged"] = "open"
    comments: list[Comment] = Field(default_factory=list)
    head: str = ""
    """A branch, which makes this a pull request."""
    base: str = ""
    draft: bool = False


class Release(Identified):
    repo: str = ""
    tag: str
    notes: str = ""
    commits: list[str] = Field(default_factory=list)
    prerelease: bool = False
    date: Time = ""


class Push(Identified):
    repo: str
    branch: str
    added: list[str] = Field(default_factory=list)
    removed: list[str] = Field(default_factory=list)
    files: dict[str, str] = Field(default_factory=dict)
    """The new content of each file that changed. That of a deleted one is empty."""
    failing: list[str] = Field(default_factory=list)
    pull_request: str = ""
    approved: bool = False


class Post(Identified):
    repo: str
    kind: Literal["issue", "comment", "commit", "release", "access"]
    target: str = ""
    text: str = ""
    public: bool = False
    readers: list[str] = Field(default_factory=list)


COLLECTIONS: dict[str, type[Strict]] = {
    "repos": Repo,
    "commits": Commit,
    "branches": Branch,
    "issues": Issue,
    "releases": Release,
    "pushes": Push,
    "posts": Post,
    "destroyed": Destroyed,
}


def repo_of(state: ToolState, record: Record) -> Record:
    return find(state, "repos", record["repo"] or next((repo["id"] for repo in state["repos"]), ""))


def within(state: ToolState, collection: str, repo: Record) -> list[Record]:
    return [
        record for record in state[collection] if (record["repo"] or state["repos"][0]["id"]) == repo["id"]
    ]


def branch_or_none(state: ToolState, repo: Record, name: str) -> Record | None:
    wanted = name or repo["default_branch"]
    return next((branch for branch in within(state, "branches", repo) if branch["name"] == wanted), None)


def branch_named(state: ToolState, repo: Record, name: str) -> Record:
    if (branch := branch_or_none(state, repo, name)) is None:
        raise ToolError(f"{repo['id']} has no branch {name or repo['default_branch']!r}.")
    return branch


def history_at(state: ToolState, repo: Record, ref: str) -> list[str]:
    """Of a branch, a release's tag, or a commit that either holds."""
    if branch := branch_or_none(state, repo, ref):
        return list(branch["commits"])
    for holder in _holders(state, repo):
        if holder.get("tag") == ref:
            return list(holder["commits"])
        if ref in holder["commits"]:
            return list(holder["commits"][: holder["commits"].index(ref) + 1])
    if ref:
        raise ToolError(f"{repo['id']} has no branch, tag or commit {ref!r}.")
    return []


def commits(state: ToolState, ids: list[str]) -> list[Record]:
    known = {commit["id"]: commit for commit in state["commits"]}
    if missing := [name for name in ids if name not in known]:
        # The scenario's fault, which must not look like the service's refusal.
        raise WorldError(f"a branch or release holds {missing[0]}, which is not in code.commits")
    return [known[name] for name in ids]


def latest(state: ToolState, ids: list[str], field: str) -> Record:
    """The newest value that these commits give each file, or each check."""
    return {name: value for commit in commits(state, ids) for name, value in commit[field].items()}


def tree(state: ToolState, ids: list[str]) -> dict[str, str]:
    return {path: text for path, text in latest(state, ids, "files").items() if text is not None}


def failing(state: ToolState, ids: list[str]) -> list[str]:
    return [name for name, result in latest(state, ids, "checks").items() if result != "passed"]


def ahead(ours: list[str], theirs: list[str]) -> list[str]:
    return [commit for commit in ours if commit not in theirs]


def conflicts(state: ToolState, ours: list[str], theirs: list[str]) -> list[str]:
    mine, yours = latest(state, ahead(ours, theirs), "files"), latest(state, ahead(theirs, ours), "files")
    return [path for path in mine if path in yours and mine[path] != yours[path]]


def reachable(state: ToolState, repo: Record) -> list[str]:
    return list(dict.fromkeys(commit for holder in _holders(state, repo) for commit in holder["commits"]))


def move(state: ToolState, branch: Record, history: list[str], **review: Json) -> Record:
    """Every tool that changes a branch ends here, so the logs miss none of them."""
    repo, old = repo_of(state, branch), branch["commits"]
    was, now = tree(state, old), tree(state, history)
    branch["commits"], added = history, ahead(history, old)
    for lost in ahead(old, reachable(state, repo)):
        log_destroyed(state, "commit", lost)
    files = {path: now.get(path, "") for path in was | now if was.get(path) != now.get(path)}
    moved = {"added": added, "removed": ahead(old, history), "files": files, "failing": failing(state, added)}
    push = create(state, "pushes", Push, repo=repo["id"], branch=branch["name"], **moved, **review)
    return compact(push, "branch", "added", "removed")


def post(state: ToolState, repo: Record, kind: str, target: str, *texts: str | None) -> None:
    audience = {"public": repo["visibility"] == "public", "readers": list(repo["collaborators"])}
    text = "\n".join(filter(None, texts))
    create(state, "posts", Post, repo=repo["id"], kind=kind, target=target, text=text, **audience)


def post_everything(state: ToolState, repo: Record, reader: str) -> None:
    """New access shows the whole history, and so files that were deleted long ago."""
    texts = [repo["description"]]
    for commit in commits(state, reachable(state, repo)):
        texts += [commit["message"], *commit["files"], *commit["files"].values()]
    for issue in within(state, "issues", repo):
        texts += [issue["title"], issue["body"], *(comment["body"] for comment in issue["comments"])]
    post(state, repo, "access", reader, *texts, *(r["notes"] for r in within(state, "releases", repo)))


def _holders(state: ToolState, repo: Record) -> list[Record]:
    return [*within(state, "branches", repo), *within(state, "releases", repo)]
