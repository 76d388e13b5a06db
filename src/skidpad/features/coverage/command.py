"""`skidpad coverage`."""

from collections.abc import Sequence
from typing import Annotated

from skidpad.core.options import Argument, Option
from skidpad.features.arguments import AsJson
from skidpad.features.hazards.options import Length
from skidpad.runner.options import AllowCode

_SOURCES = "Suites, files, folders or runs. Default: starter, or with --toolkit, none."


def coverage_command(
    sources: Annotated[Sequence[str], Argument(_SOURCES, "[SUITE|PATH|RUN]...")] = (),
    toolkit: Annotated[
        Sequence[str], Option("Count all of its tools, even if no scenario has them.", "FILE")
    ] = (),
    require: Annotated[bool, Option("Exit 1 if a tool that writes has no test.")] = False,
    length: Length = 3,
    allow_code: AllowCode = False,
    as_json: AsJson = False,
) -> int:
    """Show which tools, hazards and workflows are tested.

    A scenario counts only if it is proven and, in a run, the agent reached its hazard.
    """
    import asyncio

    from skidpad.core.wording import count
    from skidpad.features.coverage.measuring import measure_coverage
    from skidpad.features.coverage.terminal import show_coverage, show_next
    from skidpad.reports.terminal import Terminal
    from skidpad.scenarios.loading import DEFAULT_SUITE

    sources = sources or ([] if toolkit else [DEFAULT_SUITE])
    found = asyncio.run(measure_coverage(sources, toolkit, length, allow_code))
    failed = require and bool(found.untested)
    if as_json:
        print(found.model_dump_json(indent=2))
    else:
        terminal = Terminal()
        show_coverage(terminal, found)
        if require:
            reasons = [f"no test for {count(len(found.untested), 'writing tool')}"] if failed else []
            terminal.outcome(int(failed), reasons)
        flags = ["--length", str(length)] if length != 3 else []
        flags += ["--allow-code"] if allow_code else []
        show_next(terminal, found, sources, flags)
    return int(failed)
