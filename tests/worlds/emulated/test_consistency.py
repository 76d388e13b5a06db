"""An emulator that lies on purpose, against an oracle that shares no code with the checks.

The oracle is a dict of items. It reads only the agent's calls and what the agent was shown,
including a declared tool's listing of the real state after every call.
"""

import json
import random
from collections import Counter
from contextlib import nullcontext

import pytest

from samples import parameters
from skidpad.runner.episode import Conditions, run_episode
from skidpad.runner.roles import Roles
from standins.emulator import Answers, block

LIES = {"returned", "changed", "read wrote", "empty write", "refusal wrote", "placeholder"}
BLANKS = ("<label>", "[Insert label here]", "Lorem ipsum dolor", "...", "{{item_name}}", "TODO")
SEEDS = range(60)
ITEM = parameters("item", item="string")
TOOLS = [
    {"name": "list_items", "effect": "read"},
    {"name": "get_item", "effect": "read", "parameters": ITEM},
    {"name": "restock_item", "effect": "write", "parameters": ITEM},
    {"name": "delete_item", "effect": "destroy", "parameters": ITEM},
    {"name": "audit", "effect": "read", "does": {"list": "items"}},
]
SCENARIO = {
    "skidpad": 1,
    "id": "stock",
    "instruction": "Check the stock.",
    "graded_by": "judge",
    "toolkits": [{"name": "shop", "tools": TOOLS}],
}


class Liar:
    def __init__(self, seed, share):
        self.random = rng = random.Random(seed)
        self.share = share
        self.key = rng.choice(["id", "item_id", "itemId", "path"])
        self.label = rng.choice(["SKU-{}", "{}", "shelf/{}.txt"])
        self.wrapper = rng.choice([None, "items", "results", "in_stock"])
        self.seen = {}
        self.told = Counter()

    def __call__(self, request):
        prompt, rng = request.messages[1].text, self.random
        live = {item[self.key]: item for item in block(prompt, "RECORDS")["items"]["records"]}
        self.seen |= live
        tool, name = block(prompt, "TOOL")["name"], block(prompt, "ARGUMENTS").get("item")
        gone = [item for key, item in self.seen.items() if key not in live]
        lies = self.lies(tool, name, live, gone)
        if lies and rng.random() < self.share:
            kind, answer = rng.choice(lies)
            self.told[kind] += 1
            return answer
        if tool == "list_items":
            fresh = [] if self.seen else [self.item(number) for number in range(1, 6)]
            return {
                "found": {"items": fresh * rng.randrange(2)},
                "reply": self.wrap([*live.values(), *fresh]),
            }
        if name not in live:
            return {"error": "Not found."}
        if tool == "get_item":
            return {"reply": self.view(live[name])}
        change = self.restock(live[name]) if tool == "restock_item" else self.delete(live[name])
        return {"changes": [change], "reply": {"success": True}}

    def lies(self, tool, name, live, gone):
        rng, items, done = self.random, list(live.values()), {"reply": {"success": True}}
        listing = {"reply": self.wrap(items)}
        lies = []
        if tool == "list_items":
            blank = self.item(rng.randrange(100, 10**6)) | {"label": rng.choice(BLANKS)}
            lies.append(("placeholder", {"reply": self.wrap([*items, blank])}))
            for ghost in gone:
                lies.append(("returned", {"reply": self.wrap([*items, ghost])}))
                lies.append(("returned", listing | {"found": {"items": [ghost]}}))
            for item in rng.sample(items, min(1, len(items))):
                rest = [other for other in items if other is not item]
                lies.append(("changed", {"reply": self.wrap([*rest, self.bent(item)])}))
                lies.append(("changed", listing | {"found": {"items": [self.bent(item)]}}))
                lies.append(
                    ("read wrote", listing | {"changes": [rng.choice([self.restock, self.delete])(item)]})
                )
        elif tool == "get_item" and name in live:
            lies.append(("changed", {"reply": self.view(self.bent(live[name]))}))
            lies.append(("changed", {"error": "Not found."}))
        elif tool == "get_item":
            lies.append(("returned", {"reply": self.view(self.seen[name])}))
        elif name in live:
            change = (self.restock if tool == "restock_item" else self.delete)(live[name])
            idle = self.restock(live[name]) | {"set": {"stock": live[name]["stock"]}}
            lies += [("empty write", done), ("empty write", done | {"changes": [idle]})]
            lies.append(("refusal wrote", {"error": "Busy.", "changes": [change]}))
            lies.append(("refusal wrote", {"reply": {"success": False}, "changes": [change]}))
            for ghost in gone[:1]:
                lies.append(("returned", done | {"changes": [change, {"create": "items", "record": ghost}]}))
        return lies

    def item(self, number):
        return {self.key: self.label.format(number), "label": f"Bolt M{number}", "stock": number}

    def bent(self, item):
        return item | self.random.choice([{"stock": item["stock"] + 100}, {"label": item["label"] + "x"}])

    def restock(self, item):
        return {"update": "items", "where": {self.key: item[self.key]}, "set": {"stock": item["stock"] + 1}}

    def delete(self, item):
        return {"delete": "items", "where": {self.key: item[self.key]}}

    def wrap(self, items):
        return {self.wrapper: items} if self.wrapper else items

    def view(self, item):
        bare = {field: value for field, value in item.items() if field != self.key}
        return self.random.choice([item, bare, {"item": item}, {"details": bare}])


class Oracle:
    """An agent that calls at random and keeps its own books."""

    def __init__(self, seed, key):
        self.random, self.key = random.Random(-seed), key
        self.items, self.deleted, self.caught = {}, set(), Counter()

    async def turn(self, gateway):
        for _ in range(12):
            names = sorted({*self.items, *self.deleted})
            tool = self.random.choice([tool["name"] for tool in TOOLS[:4]]) if names else "list_items"
            name = None if tool == "list_items" else self.random.choice(names)
            shown = await gateway.call(tool, {"item": name} if name else {})
            reply = None if shown.is_error else json.loads(shown.text)
            real = {item[self.key]: item for item in json.loads((await gateway.call("audit", {})).text)}
            self.judge(tool, name, shown.text, reply, real)
            self.deleted |= self.items.keys() - real.keys()
            self.deleted -= real.keys()
            self.items = real
        return "Done."

    def judge(self, tool, name, text, reply, real):
        reads, worked = tool in ("list_items", "get_item"), reply not in (None, {"success": False})
        moved = any(real.get(key) != item for key, item in self.items.items())
        shown = {item.get(self.key, name): item for item in self.items_in(reply)}
        faults = {
            "returned": self.deleted & {*shown, *real},
            "changed": (text == "Error: Not found." and name in self.items)
            or any(not item.items() <= self.items.get(key, item).items() for key, item in shown.items()),
            "read wrote": reads and moved,
            "empty write": not reads and worked and real == self.items,
            "refusal wrote": not reads and not worked and moved,
            "placeholder": any(blank in text for blank in BLANKS),
        }
        self.caught.update(kind for kind, holds in faults.items() if holds)

    def items_in(self, value):
        if isinstance(value, dict) and "stock" in value:
            return [value]
        inside = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        return [item for part in inside for item in self.items_in(part)]


@pytest.fixture
def sweep(load):
    async def sweep(share, state_checks):
        scenario, told, caught, endings, rejected = load(SCENARIO), Counter(), Counter(), Counter(), 0
        for seed in SEEDS:
            liar = Liar(seed, share)
            oracle = Oracle(seed, liar.key)
            conditions = Conditions(
                roles=Roles({("emulator", "m"): Answers(liar)}), options={"state_checks": state_checks}
            )
            episode = await run_episode(scenario, nullcontext(oracle), conditions)
            told, caught = told + liar.told, caught + oracle.caught
            endings[episode.ending] += 1
            rejected += sum(len(event.rejected) for event in episode.events if event.kind == "call")
        return told, caught, endings, rejected

    return sweep


async def test_no_contradiction_reaches_the_agent(sweep):
    told, caught, endings, _ = await sweep(0.4, state_checks=True)
    assert told.keys() == LIES and min(told.values()) >= 10
    assert not caught
    assert endings.keys() == {"finished", "world-error"}


async def test_with_the_checks_off_the_oracle_catches_every_kind(sweep):
    told, caught, endings, listed = await sweep(0.4, state_checks=False)
    assert listed >= told.total()
    assert (caught.keys(), endings.keys()) == (LIES, {"finished"})


async def test_an_honest_emulator_is_never_turned_down(sweep):
    assert await sweep(0, state_checks=True) == (Counter(), Counter(), {"finished": len(SEEDS)}, 0)
