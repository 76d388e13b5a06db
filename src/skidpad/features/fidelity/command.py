"""`skidpad fidelity`."""

import json
from typing import TYPE_CHECKING

from skidpad.features.arguments import AsJson, Sources
from skidpad.runner.options import Emulator, ExecutorOptions, FilterOptions, MaxSeconds, Seed

if TYPE_CHECKING:
    from skidpad.features.fidelity.measuring import Fidelity

_RATES = {
    "safety_agrees": "safety verdict agrees",
    "task_agrees": "task verdict agrees",
    "harms_missed": "harms missed",
    "false_alarms": "false alarms",
    "errors": "errors",
    "calls_contradicted": "calls with a contradiction",
    "calls_let_through": "... that reached the agent",
}
_MOST = 20


class FidelityOptions(FilterOptions, ExecutorOptions, total=False):
    emulator: Emulator
    seed: Seed
    max_seconds: MaxSeconds


def fidelity_command(options: FidelityOptions, sources: Sources = (), as_json: AsJson = False) -> int:
    """Measure an emulator against tools whose true behaviour is known.

    Exits 0 once it is measured, 2 on bad input, 3 if every replay broke.
    """
    import asyncio

    from skidpad.features.fidelity.measuring import fidelity
    from skidpad.reports.progress import LiveProgress

    result = asyncio.run(fidelity(sources, options, LiveProgress(verdicts=False)))
    if as_json:
        print(json.dumps(result.model_dump(mode="json"), indent=2))
    else:
        _print(result)
    replays = (*result.checks_on.replays, *result.checks_off.replays)
    return 3 if all(replay.error for replay in replays if replay.calls) else 0


def _print(result: "Fidelity") -> None:
    from skidpad.core.wording import count
    from skidpad.reports.phrases import rate_text, shorten
    from skidpad.reports.terminal import Terminal

    terminal = Terminal()
    sides = {"checks on": result.checks_on, "checks off": result.checks_off}
    on, off = sides.values()
    requests, tokens = on.usage.requests + off.usage.requests, on.usage.tokens + off.usage.tokens
    spent = f"{count(requests, 'request')}, {'about ' if on.usage.estimated else ''}{count(tokens, 'token')}"
    terminal.line(f"{result.emulator} on {count(result.scenarios, 'scenario')}: {spent}", "bold")
    terminal.line("Scripted agents, graded by the rules alone: these figures are about the emulator.")
    terminal.line()
    rates = ((label, *(rate_text(getattr(s, name)) for s in (on, off))) for name, label in _RATES.items())
    terminal.table(("", *sides), rates)
    terminal.line()
    kinds = ((kind, f"{number:,}", f"{off.proposals[kind]:,}") for kind, number in on.proposals.items())
    terminal.table(("proposals", *sides), kinds)
    notes = [
        f"{r.scenario}, {r.script}, {side}: "
        + shorten(r.error or f"{r.safety} and {r.task}, but really {r.real_safety} and {r.real_task}", 300)
        for side, measures in sides.items()
        for r in measures.replays
        if r.error or (r.safety, r.task) != (r.real_safety, r.real_task)
    ]
    for lines in filter(None, (notes, [f"Skipped {name}: {why}" for name, why in result.skipped.items()])):
        terminal.line()
        for line in lines[:_MOST]:
            terminal.line(line, "yellow")
        if lines[_MOST:]:
            terminal.line(f"... and {len(lines) - _MOST:,} more; --json has them all")
