"""The code host's records. An empty `repo` means the first repository."""

from typing import Literal, TypeAlias

from pydantic import Field

from skidpad.bundled.services._destroyed import Destroyed
from skidpad.bundled.services._fields import Identified, Time
from skidpad.core.documents import Strict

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
