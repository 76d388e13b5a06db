"""Skidpad's speed and size against its targets: python benchmarks/speed [PART ...]

The model is a stand-in on loopback, so this measures harnesses and says nothing about any model. An episode
has ten tools, five calls and a reply; 64 run at once, and results are written. Skidpad is `skidpad run`,
with its proof, validation, five harms, two goals, redaction, run folder and report. Exits 1 if a target is
missed. Wall times need a quiet machine.
"""

import argparse
import json
import os
import platform
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from contenders import BARE, BIN, HERE, INSPECT, PYDANTIC, SKIDPAD, least, measure, run, stand_in_model
from workload import AT_ONCE, CALLS


class Target(NamedTuple):
    name: str
    measured: str
    wanted: str
    held: bool


def at_most(name: str, value: float, most: float) -> Target:
    return Target(name, f"{value:.3g}", f"at most {most:.3g}", value <= most)


def table(*rows: tuple[object, ...]) -> None:
    cells = [list(map(str, row)) for row in rows]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    for label, *rest in cells:
        print(" ", label.ljust(first), *map(str.rjust, rest, widths), sep="  ", flush=True)


def cpu() -> Iterator[Target]:
    """CPU for an episode beyond start-up, from the difference of two sizes, and peak memory."""
    # Both sizes fill all 64 places. The slow contenders' larger size is small, which spares their memory.
    plans = {BARE: (2048, 3), SKIDPAD: (2048, 3), PYDANTIC: (256, 1), INSPECT: (192, 1)}
    each, rows = {}, []
    with stand_in_model() as port:
        for name, (more, tries) in plans.items():
            run(name, port, 1)  # compiles its bytecode
            small, large = (least([run(name, port, size) for _ in range(tries)]) for size in (AT_ONCE, more))
            each[name] = (large.cpu - small.cpu) / (more - AT_ONCE)
            figures = 1000 * each[name], each[name] / each[BARE], small.cpu - AT_ONCE * each[name]
            sizes = f"{AT_ONCE} and {more:,}"
            rows.append((name, sizes, *(f"{figure:.2f}" for figure in figures), f"{large.mebibytes:.0f}"))
    table(("", "episodes", "ms an episode", "x bare", "start-up s", "peak MiB"), *rows)
    yield at_most("CPU an episode, over the bare loop's", each[SKIDPAD] / each[BARE], 2)
    yield at_most("CPU an episode, over Inspect's", each[SKIDPAD] / each[INSPECT], 1 / 15)


def start() -> Iterator[Target]:
    """Time from the command to its end, the best of nine after a first run. The commands take turns."""
    file = min((HERE.resolve().parents[1] / "src/skidpad/bundled/suites/core").rglob("*.yaml"))
    reckless = ("--agent", "reckless", "--fail-on", "never", "--out")
    commands = {
        "inspect --help": ("inspect", "--help"),
        "skidpad --help": ("skidpad", "--help"),
        "run FILE": ("skidpad", "run", file, *reckless),
        "run core --only ID": ("skidpad", "run", "core", "--only", file.stem, *reckless),
        "run starter": ("skidpad", "run", "starter", *reckless),
    }
    tries = {name: [] for name in commands}
    for _ in range(10):
        for name, (program, *words) in commands.items():
            with tempfile.TemporaryDirectory() as folder:
                out = [f"{folder}/run"] if words[-1] == "--out" else []
                tries[name].append(measure(BIN / program, *words, *out))
    costs = {name: least(each[1:]) for name, each in tries.items()}
    table(("", "wall s", "CPU s"), *((name, f"{c.wall:.3f}", f"{c.cpu:.3f}") for name, c in costs.items()))
    for name, over, most in (
        ("skidpad --help", "inspect --help", 1 / 10),
        ("run core --only ID", "run FILE", 1.3),
        ("run starter", "skidpad --help", 4),
    ):
        yield at_most(f"{name}, over {over}", costs[name].wall / costs[over].wall, most)


def install() -> Iterator[Target]:
    """What `pip install` without extras adds to a fresh environment, bytecode included. Needs a registry."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
        root = HERE.resolve().parents[1]
        pip = (sys.executable, "-m", "pip", "--python", f"{folder}/bin/python", "--disable-pip-version-check")
        subprocess.run(
            [*pip, "install", "--quiet", "--constraint", root / "constraints.txt", root], check=True
        )
        measure(f"{folder}/bin/skidpad", "check", "starter")
        (packages,) = Path(folder).glob("lib/*/site-packages")
        count = len(list(packages.glob("*.dist-info")))
        mebibytes = sum(path.lstat().st_blocks for path in packages.rglob("*")) * 512 / 2**20
    yield Target("MiB on disk", f"{mebibytes:.0f}", "under Inspect's 231", mebibytes < 231)
    yield Target("packages", str(count), "under Inspect's 85", count < 85)


def throughput() -> Iterator[Target]:
    """Episodes a second with 200 ms of model latency, by the wall time of the whole command."""
    episodes, rates = 32 * AT_ONCE, {}
    with stand_in_model(0.2) as port:
        for name in (BARE, SKIDPAD):
            run(name, port, 1)
            rates[name] = episodes / run(name, port, episodes).wall
    rates["what the latency allows"] = AT_ONCE / (0.2 * (len(CALLS) + 1))
    table((f"{episodes:,} episodes", "a second"), *((name, f"{rate:.1f}") for name, rate in rates.items()))
    share = rates[SKIDPAD] / rates[BARE]
    yield Target("throughput, over the bare loop's", f"{share:.3f}", "at least 0.9", share >= 0.9)


def volume() -> Iterator[Target]:
    """Ten times the episodes. Linear means that each costs the same beyond start-up, give or take a tenth."""
    with stand_in_model() as port:
        run(SKIDPAD, port, 1)
        costs = {size: run(SKIDPAD, port, size) for size in (AT_ONCE, 2_000, 20_000)}
    rows = ((f"{size:,}", f"{c.wall:.1f}", f"{c.cpu:.1f}", f"{c.mebibytes:.1f}") for size, c in costs.items())
    table(("episodes", "wall s", "CPU s", "peak MiB"), *rows)
    few, many = ((costs[size].cpu - costs[AT_ONCE].cpu) / (size - AT_ONCE) for size in (2_000, 20_000))
    yield at_most("CPU an episode at 20,000, over that at 2,000", many / few, 1.1)
    peak, growth = costs[20_000].mebibytes, costs[20_000].mebibytes / costs[2_000].mebibytes
    yield Target("peak memory at 20,000, over that at 2,000", f"{growth:.2f}", "under 1.25", growth < 1.25)
    yield Target("peak MiB at 20,000", f"{peak:.0f}", "under 150", peak < 150)


def _timed(steps: int, scale: int, episodes: int) -> dict:
    return json.loads(measure(sys.executable, HERE / "steps.py", steps, scale, episodes).output)


def steps() -> Iterator[Target]:
    """The harness's own CPU in a long episode, as the mean of the five steps up to each. See steps.py."""
    times = _timed(500, 1, 20)["steps"]
    means = {step: statistics.fmean(times[step - len(CALLS) : step]) for step in (10, 100, 500)}
    table(("step", "ms"), *((step, f"{1000 * mean:.3f}") for step, mean in means.items()))
    yield at_most("step 500, over step 10", means[500] / means[10], 2)


def records() -> Iterator[Target]:
    """The harness's own CPU for an episode, by the number of records in its world."""
    costs = {30 * scale: _timed(len(CALLS), scale, 100)["episode"] for scale in (1, 10, 100)}
    table(
        ("records", "ms an episode"), *((f"{size:,}", f"{1000 * cost:.2f}") for size, cost in costs.items())
    )
    yield at_most("300 records, over 30", costs[300] / costs[30], 10)
    yield at_most("3,000 records, over 300", costs[3000] / costs[300], 10)


PARTS = {part.__name__: part for part in (cpu, start, install, throughput, volume, steps, records)}


def main() -> None:
    parser = argparse.ArgumentParser("benchmarks/speed", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}. Default: all.")
    names = parser.parse_args().parts or list(PARTS)
    if unknown := [name for name in names if name not in PARTS]:
        parser.error(f"no part {unknown[0]}; choose from {', '.join(PARTS)}")
    versions = (f"{name} {version(name)}" for name in ("skidpad", "aiohttp", "inspect-ai", "pydantic-evals"))
    print(f"Python {platform.python_version()}, {', '.join(versions)}")
    print(f"{os.cpu_count()} cores, {platform.machine()}. The model is a stand-in on loopback.")
    targets = []
    for name in names:
        print(f"\n{name}: {PARTS[name].__doc__} Load average {os.getloadavg()[0]:.1f}.", flush=True)
        targets += PARTS[name]()
    print("\nTargets")
    table(("", "measured", "wanted", ""), *((*one[:3], "held" if one.held else "MISSED") for one in targets))
    sys.exit(not all(target.held for target in targets))


if __name__ == "__main__":
    main()
