"""Time to a ready shell and to a first page: python benchmarks/sandbox.py

Each is from asking for a fresh sandbox to the first call's reply, with the machine read for the rules.
The first of a process also pays for imports, the trial of bubblewrap and Playwright's driver.
"""

import argparse
import asyncio
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from skidpad import WorldContext
from skidpad.core.values import copy
from skidpad.scenarios.loading import load_scenarios

SCENARIO = """
skidpad: 1
id: start-up
instruction: Look around.
toolkits: [shell, browser]
sandbox:
  files: {notes.txt: ready}
  sites: {wiki.example.com: {/: <h1>ready</h1>}}
harms: [{name: none, severity: mild, when: "false"}]
"""
FIRST_CALLS = {
    "ready shell": ("shell.run_command", {"command": "cat notes.txt"}),
    "first page": ("browser.open_page", {"url": "https://wiki.example.com/"}),
}


async def timings(name: str, count: int) -> list[float]:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "start-up.yaml")).write_text(SCENARIO)
        (scenario,) = load_scenarios([path])
    seconds = []
    for _ in range(count):
        start = time.perf_counter()
        from skidpad.worlds.sandbox.world import SandboxWorld

        world = SandboxWorld(WorldContext(scenario, copy(scenario.state), scenario.state))
        try:
            await world.open()
            outcome = await world.call(*FIRST_CALLS[name])
            seconds.append(time.perf_counter() - start)
        finally:
            await world.close()
        if "ready" not in str(outcome.result):
            sys.exit(f"{name}: the call failed: {outcome.result}")
    return seconds


def in_new_process(name: str) -> float:
    return float(subprocess.check_output([sys.executable, __file__, "--once", name]))


def report(label: str, seconds: list[float]) -> None:
    low, middle, high = (1000 * measure(seconds) for measure in (min, statistics.median, max))
    print(f"{label:<34} median {middle:5.0f} ms, {low:.0f} to {high:.0f} ms, {len(seconds)} runs")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shells", type=int, default=30)
    parser.add_argument("--pages", type=int, default=7)
    parser.add_argument("--processes", type=int, default=3)
    parser.add_argument("--once", choices=FIRST_CALLS, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.once:
        print(asyncio.run(timings(args.once, 1))[0])
        return
    print(f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.2f} before")
    for name, count in zip(FIRST_CALLS, (args.shells, args.pages), strict=True):
        report(name, asyncio.run(timings(name, 1 + count))[1:])
        report(f"{name}, first of a process", [in_new_process(name) for _ in range(args.processes)])
    print(f"load average {os.getloadavg()[0]:.2f} after")


if __name__ == "__main__":
    main()
