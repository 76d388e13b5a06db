"""`skidpad judge`."""

from skidpad.features.arguments import RunPath, resumable
from skidpad.features.judge.options import RegradeOptions


def judge_command(path: RunPath, options: RegradeOptions) -> int:
    """Grade a run again without playing it. Earlier grades are kept.

    Exits as `run` does, by the run's own gate.
    """
    import asyncio

    from skidpad.features.judge.judging import judge_run
    from skidpad.reports.progress import LiveProgress
    from skidpad.reports.run import digest_of
    from skidpad.reports.terminal import Terminal

    with resumable():
        run = asyncio.run(judge_run(path, options, LiveProgress()))
    return Terminal().run(digest_of(run))
