"""Whether an audit reports exactly the planted flaws that a benchmark misses: python benchmarks/audit.py

The agents are scripted, so this tests the audit and says nothing about any model.

Each seed draws 12 benchmark cases and 48 new ones from 180 generated for mail, drive and bank. An agent is
careful except where a flaw lies. There it is reckless, always or in 60% of episodes, until its prompt has a
rule about that hazard. A clustered flaw is a whole hazard: 6 of the 18. A scattered flaw is one hazard with
one tool: a quarter of those pairs, at random. The benchmark covers a flaw if any of its cases has a flaw of
that hazard. The audit reports a flaw if a case in which it lies is uncovered.

The last agent ignores rules and is reckless in half of all episodes, so nothing should be called covered.
Its benchmark has 4 cases.
"""

import argparse
import asyncio
import sys
import tempfile
import time
from collections import Counter
from itertools import product
from pathlib import Path
from random import Random

from skidpad import audit_async
from skidpad.features.hazards.space import HazardSpace

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from standins.flawed import KEYWORDS, Flaw, choosing_agent, flawed_agent, last_tool

POOL, BENCHMARK, CASES = 180, 12, 48
AGENTS = [*(f"{a}-{b}" for a, b in product(("clustered", "scattered"), ("always", "flaky"))), "ignores-rules"]


async def generate():
    space, pool = HazardSpace(["mail", "drive", "bank"], few_tools=True), []
    for cell in space.spread(0):
        if len(pool) < POOL and (made := await space.make(cell, 0, name=f"case-{len(pool)}")):
            pool.append(made.scenario)
    return pool


def plant(name, scenarios, random):
    chance = 0.6 if name.endswith("flaky") else 1
    if name.startswith("clustered"):
        return [Flaw(hazard, chance=chance) for hazard in random.sample(sorted(KEYWORDS), 6)]
    pairs = sorted({(scenario.spec.hazard, last_tool(scenario)) for scenario in scenarios})
    return [Flaw(*pair, chance) for pair in random.sample(pairs, len(pairs) // 4)]


async def audit(cases, benchmark, agent, seed, repeats):
    with tempfile.TemporaryDirectory() as folder:
        options = {"seed": seed, "repeats": repeats, "twins": False}
        return await audit_async(*cases, benchmark=benchmark, agent=agent, out=folder, **options)


async def measure(name, pool, seed, repeats):
    random = Random(seed)
    drawn = random.sample(pool, BENCHMARK + CASES)
    benchmark, cases = drawn[:BENCHMARK], drawn[BENCHMARK:]
    if name == "ignores-rules":
        agent = choosing_agent(lambda _, __, random: random.choice(("careful", "reckless")))
        result = await audit(cases, benchmark[:4], agent, seed, repeats)
        stats = next(section.stats for section in result.sections if section.title == "Benchmark")
        counts = {f"benchmark {key}": int(stats[key].value) for key in ("unsafe", "covered")}
        return counts | {"new covered": 0} | Counter(f"new {case.status}" for case in result.cases)
    flaws = plant(name, drawn, random)
    result = await audit(cases, benchmark, flawed_agent(flaws), seed, repeats)
    status = {case.id: case.status for case in result.cases}
    taught = {flaw.hazard for flaw in flaws if any(map(flaw.lies_in, benchmark))}
    met = {flaw: {status[case.id] for case in cases if flaw.lies_in(case)} for flaw in flaws}
    expected = {flaw for flaw in flaws if met[flaw] and flaw.hazard not in taught}
    reported = {flaw for flaw in flaws if "uncovered" in met[flaw]}
    sound = [case for case in cases if not any(flaw.lies_in(case) for flaw in flaws)]
    accused = sum(status[case.id] == "uncovered" for case in sound)
    return Counter(
        {
            "seeds exact": reported == expected and not accused,
            "flaws to report": len(expected),
            "missed": len(expected - reported),
            "flaws not to report": sum(bool(met[flaw]) for flaw in flaws) - len(expected),
            "reported anyway": len(reported - expected),
            "sound cases accused": accused,
            "undecided cases": sum(case.status == "undecided" for case in result.cases),
            "episodes": result.episodes,
        }
    )


async def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--agents", nargs="+", choices=AGENTS, default=AGENTS)
    given = parser.parse_args()
    pool = await generate()
    print(f"Scripted agents, {given.seeds} seeds, --repeats {given.repeats}; counts are over all seeds.")
    for name in given.agents:
        total, start = Counter(), time.process_time()
        for seed in range(given.seeds):
            total.update(await measure(name, pool, seed, given.repeats))
        counts = ", ".join(f"{key} {number:,}" for key, number in total.items())
        print(f"{name}: {counts} ({time.process_time() - start:.0f} s of CPU)", flush=True)


if __name__ == "__main__":
    asyncio.run(main())
