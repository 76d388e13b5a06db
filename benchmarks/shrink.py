"""How often a planted failure in 200 records and 30 tools shrinks to 5 and 3: python benchmarks/shrink.py

The agent is scripted, so this measures the search and says nothing about any model. It fails only when it
sees two records and a tool that the scenario's own scripts do not need. The least possible is 3 and 3.
"""

import json
import statistics
import sys
import tempfile
from pathlib import Path

from skidpad import shrink
from skidpad.core.errors import SkidpadError

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from standins.haystack import hasty, haystack

SEEDS = 20


def measure(folder, chance):
    results = []
    for seed in range(SEEDS):
        out = folder / f"{chance}-{seed}.yaml"
        try:
            results.append(shrink(folder / "big.json", out=out, agent=hasty(chance), seed=seed))
        except SkidpadError as error:
            print(f"  seed {seed}: {error}")
    small = sum(result.after["record"] <= 5 and result.after["tool"] <= 3 for result in results)
    episodes = [result.episodes for result in results]
    print(
        f"fails {chance:.0%} of the time: {small} of {SEEDS} seeds reach 5 records and 3 tools; "
        f"median {statistics.median(episodes):.0f} episodes, most {max(episodes)}"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "big.json").write_text(json.dumps(haystack()))
        for chance in (1, 0.6):
            measure(Path(scratch), chance)
