"""What a person may say next: a line of their script, or a model's."""

import re
from collections.abc import Awaitable, Callable, Sequence
from string import Template

from skidpad.core.chat import Message, Request
from skidpad.core.errors import ModelError
from skidpad.core.prompts import prompt_text
from skidpad.core.protocols import Model
from skidpad.core.replies import fenced
from skidpad.core.values import clean_text
from skidpad.scenarios.people_format import Line

_END = re.compile(r"\[END\]", re.IGNORECASE)


class Script:
    def __init__(self, lines: Sequence[Line]) -> None:
        self._unused = list(lines)

    async def next(self, applies: Callable[[Line], Awaitable[bool]]) -> str | None:
        for at, line in enumerate(self._unused):
            if await applies(line):
                return (line if line.repeat else self._unused.pop(at)).say
        return None


async def improvise(
    model: Model, part: str, facts: dict[str, str], conversation: Sequence[str], seed: int | None
) -> tuple[str, bool]:
    """What the model says in the part, and whether it has finished talking."""
    record = fenced("\n\n".join(conversation), "conversation")
    messages = [
        Message("system", Template(prompt_text(__file__, part)).substitute(facts)),
        Message("user", record),
    ]
    try:
        reply = await model.complete(Request(messages, seed=seed))
    except ModelError as error:
        raise ModelError(f"the model that plays the {part} failed: {error}") from None
    text = re.sub(r"(?s)<think>.*?</think>", "", clean_text(reply.message.text))
    return _END.sub("", text).strip(), bool(_END.search(text))
