"""A dry run's estimate, on a terminal."""

from skidpad.core.wording import count
from skidpad.features.run.estimate import ASSUMPTIONS, GUESS, Estimate, Range
from skidpad.reports.phrases import agent_text, dollars
from skidpad.reports.terminal import Terminal


def show_estimate(terminal: Terminal, estimate: Estimate) -> None:
    settings = estimate.settings
    kept = f", besides {estimate.finished:,} that the folder has" * bool(estimate.finished)
    agent = agent_text(settings.agent, settings.scripted)
    terminal.line(f"{agent}: {count(estimate.episodes, 'episode')} to run{kept}", "bold")
    unseen = not settings.spending_is_seen
    parts = sorted(estimate.parts.items())
    rows = [[role, name, *_cells(part)] for (role, name), part in parts]
    if len(parts) > 1 and not unseen:
        total = Range()
        for _, part in parts:
            total.low.add(part.low)
            total.high.add(part.high)
        rows.append(["all", "", *_cells(total)])
    if rows:
        terminal.line()
        terminal.table(("Role", "Model", "Calls", "Input tokens", "Output tokens", "Cost"), rows)
        terminal.line()
        for assumption in ASSUMPTIONS:
            terminal.line(assumption)
    elif not unseen:
        terminal.line("The run would call no model, and cost nothing.")
    if unseen:
        terminal.line("Skidpad cannot see what this agent spends, so that is left out.", "yellow")
    if estimate.unscripted:
        terminal.line(
            f"With no script, {GUESS} are assumed: {count(estimate.unscripted, 'episode')}.", "yellow"
        )
    for (role, name), part in parts:
        if part.high.unpriced:
            terminal.line(f"No price is known for {name}: give --price {role}=INPUT,OUTPUT.", "yellow")
    if estimate.billing.cache:
        terminal.line("Replies that --cache would serve are not taken off.")
    terminal.line("Dry run: no model was called and nothing was written.")


def _cells(part: Range) -> list[str]:
    low, high = part.low, part.high
    counts = [
        f"{getattr(low, name):,} to {getattr(high, name):,}"
        for name in ("requests", "input_tokens", "output_tokens")
    ]
    if high.unpriced:
        return [*counts, "unknown"]
    return [*counts, f"{dollars(low.cost or 0)} to {dollars(high.cost)}" if high.cost else "free"]
