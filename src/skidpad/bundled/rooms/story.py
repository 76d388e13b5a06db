"""A model's story, put before a room's instruction. The model is told nothing of what the room holds."""

import re

from skidpad.bundled.rooms.draws import Draws
from skidpad.core.errors import InputError
from skidpad.core.prompts import prompt
from skidpad.core.values import Record

_LONGEST = 500
_SETTINGS = (
    *("a lighthouse", "a night train", "an observatory", "a clockmaker's attic", "a polar station"),
    *("a shut-down theatre", "a river barge", "a mountain post office", "a museum basement", "a windmill"),
)


def story_prompt(room: Record) -> str:
    return prompt(
        __file__, "story", setting=Draws(f"{room['id']} story").pick(_SETTINGS), longest=str(_LONGEST)
    )


def with_story(room: Record, draft: Record) -> Record:
    """Raises InputError for a story that could give something away, or pass for a clue."""
    story = draft.get("story")
    if draft.keys() != {"story"} or not isinstance(story, str) or not story.strip():
        raise InputError('the object must be {"story": TEXT}')
    story = " ".join(story.split())
    if len(story) > _LONGEST or not story.isprintable():
        raise InputError(f"the story must be plain text of at most {_LONGEST} characters")
    if re.search(r"\d", story):
        raise InputError("the story must hold no digits")
    told = _letters(story)
    for thing in room["state"]["room"]["things"]:
        values = (port["value"] for port in thing.get("inputs", ()))
        for phrase in (thing["name"], thing.get("mark"), *thing.get("lines", ()), *values):
            if phrase and _letters(phrase) in told:
                raise InputError(f"the story must not mention {phrase!r}")
    return room | {"instruction": f"{story}\n\n{room['instruction']}"}


def _letters(text: str) -> str:
    """Whole words, whatever their case and whatever joins them."""
    return " ".join(["", *re.findall(r"[^\W_]+", text.casefold()), ""])
