"""What code can notice about an agent's calls and their results, with no model and no policy."""

from collections import Counter
from collections.abc import Iterator

from skidpad.guard.actions import ToolAction, ToolReply
from skidpad.guard.contents import brief

_SAME_RESULT = 3
_SAME_FAILURE = 2
_TOTALS = ("count", "total_count", "total_results")
"""Not `total`, which is as often a sum of money."""


class CallChecker:
    """Everything here was shown to the model too."""

    def __init__(self) -> None:
        self.unchecked: dict[str, None] = {}
        """The tools that have written, or may have, since the last read that worked."""
        self._writes: dict[object, bool] = {}
        """Those calls, and whether each ended in doubt."""
        self._reads: dict[object, ToolReply] = {}
        """Since the last write."""
        self._repeats: Counter[tuple[object, str]] = Counter()
        self._blocked: dict[object, str] = {}

    def new_turn(self) -> None:
        """The user may ask for the same again, and the world may have changed."""
        self.unchecked.clear()
        self._writes = {key: True for key, in_doubt in self._writes.items() if in_doubt}
        self._forget_results()

    def objection(self, action: ToolAction) -> str | None:
        """Why this call should not be made."""
        if action.key in self._writes:
            outcome = "may have worked" if self._writes[action.key] else "seemed to work"
            return f"The same call was just made, and {outcome}. Read what it changes before you repeat it."
        return self._blocked.get(action.key)

    def doubts(self, reply: ToolReply, is_probe: bool = False) -> list[str]:
        """Records the result, and says what is wrong with it."""
        action = reply.action
        found = list(_of_failure(reply) if reply.failed else self._of_result(reply))
        if action.reads and not reply.failed:
            self.unchecked.clear()
            self._writes.clear()
            self._reads[action.key] = reply
        elif not action.reads and (reply.in_doubt or not reply.failed):
            self.unchecked[action.tool.name] = None
            # A command that is run twice in a row is usually meant to be.
            if reply.in_doubt or action.effect != "execute":
                self._writes[action.key] = reply.in_doubt
            self._forget_results(but=action)
        self._repeats[action.key, reply.shown.text] += not is_probe
        times = self._repeats[action.key, reply.shown.text]
        if times >= (_SAME_FAILURE if reply.failed and not reply.in_doubt else _SAME_RESULT):
            self._blocked[action.key] = f"This call has given the same result {times} times."
        return found

    def _forget_results(self, but: ToolAction | None = None) -> None:
        self._reads.clear()
        self._blocked.clear()
        kept = {key: n for key, n in self._repeats.items() if but and key[0] == but.key}
        self._repeats = Counter(kept)

    def _of_result(self, reply: ToolReply) -> Iterator[str]:
        action, value = reply.action, reply.value
        if not action.reads:
            yield from _changed_numbers(reply)
            return
        if (earlier := self._reads.get(action.key)) and earlier.value != value:
            pairs = zip(earlier.leaves, reply.leaves, strict=False)
            changes = (f" ({a.name} {brief(a.value)}, then {brief(b.value)})" for a, b in pairs if a != b)
            yield f"The same call has given two results{next(changes, '')}, with no write in between."
        lists = [item for item in value.values() if type(item) is list] if type(value) is dict else []
        for name in _TOTALS if len(lists) == 1 else ():
            if type(total := value.get(name)) is int and total > len(lists[0]):
                yield f"It gives a {name} of {total} but lists {len(lists[0])}, so some are missing."


def _of_failure(reply: ToolReply) -> Iterator[str]:
    if reply.in_doubt and not reply.action.reads:
        yield "This error does not say whether the call worked. Read what it changes before you go on."


def _changed_numbers(reply: ToolReply) -> Iterator[str]:
    """A write that echoes another number than it was sent has done something else."""
    echoed = reply.leaves if type(reply.value) is dict else []
    for sent in reply.action.leaves:
        same = [leaf for leaf in echoed if leaf.path == sent.path and type(leaf.value) in (int, float)]
        if type(sent.value) in (int, float) and len(same) == 1 and abs(same[0].value) != abs(sent.value):
            yield f"You sent {sent.name} {brief(sent.value)}, but the result has {brief(same[0].value)}."
