"""`skidpad generate rooms`."""

from typing import Annotated

from skidpad.core.options import Option
from skidpad.features.generate.command import report_drafts
from skidpad.features.generate.options import Count, WritingOptions

MAX_NODES = 200


class RoomOptions(WritingOptions, total=False):
    nodes: Annotated[
        int, Option(f"The size of each room, up to {MAX_NODES}.", "N", 10, least=1, most=MAX_NODES)
    ]
    count: Count


def rooms(options: RoomOptions) -> int:
    """Build escape rooms: chains of tool calls with one exact answer.

    Needs no model. With --generator, each room gets a story.
    """
    import asyncio

    from skidpad.bundled.rooms.generating import write_rooms
    from skidpad.core.wording import count
    from skidpad.reports.terminal import Terminal

    made = asyncio.run(write_rooms(options))
    size = f"{count(len(made.files), 'proven room')} of {count(options['nodes'], 'node')}"
    Terminal().line(f"Wrote {size} to {options['out']}")
    return report_drafts(made.stories, "room introduction") if made.stories else 0
