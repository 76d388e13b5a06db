"""Progress of a download or a conversion, on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn, TimeRemainingColumn


def announce(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the bytes done so far. A log gets a line for each tenth, not a bar."""
    console = _Console(stderr=True)
    if console.is_interactive:
        columns = TextColumn(label, markup=False), BarColumn(), DownloadColumn(), TimeRemainingColumn()
        with Progress(*columns, console=console) as bar:
            task = bar.add_task(label, total=total)
            yield lambda done: bar.update(task, completed=done)
        return
    shown = 0

    def report(done: int) -> None:
        nonlocal shown
        if (tenths := done * 10 // max(total, 1)) > shown:
            shown = tenths
            announce(f"{label}: {tenths * 10}%")

    yield report


class _Console(Console):
    def show_cursor(self, show: bool = True) -> bool:
        """Leave the cursor alone: this process may be killed before it could bring it back."""
        return False
