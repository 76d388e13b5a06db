"""`--agent replay:FILE` repeats the calls in a JSON file. As a script, it says nothing about any model."""

import json
from dataclasses import dataclass
from pathlib import Path

from skidpad import Agent, Gateway, InputError


@dataclass
class Replay:
    calls: list[tuple[str, object]]

    async def turn(self, gateway: Gateway) -> str:
        for name, args in self.calls:
            await gateway.call(name, args)
        return "Done."


def replay(target: str) -> Agent:
    """`target` is what follows the colon. The file is a list such as `[{"call": NAME, "args": {...}}]`."""
    try:
        return Replay([(step["call"], step["args"]) for step in json.loads(Path(target).read_bytes())])
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise InputError(f"replay:{target}: not a list of calls: {error}") from None
