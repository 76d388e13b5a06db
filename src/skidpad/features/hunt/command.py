"""`skidpad hunt`."""

from skidpad.features.arguments import Toolkits, resumable
from skidpad.features.hunt.options import HuntOptions


def hunt_command(toolkits: Toolkits, options: HuntOptions) -> int:
    """Search for the ways in which an agent fails with your tools.

    Exits 1 if a failure is confirmed, 0 if none is found, 2 on bad input, 3 with no trustworthy verdict.
    """
    import asyncio

    from skidpad.features.hunt.hunting import run_hunt
    from skidpad.features.hunt.showing import print_findings
    from skidpad.reports.progress import LiveProgress

    with resumable():
        folder = asyncio.run(run_hunt(toolkits, options, LiveProgress(verdicts=False)))
    return print_findings(folder)
