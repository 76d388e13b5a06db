from collections import namedtuple
from functools import partial
from types import ModuleType

import pytest

from skidpad.agents.adapters.rewiring import ObjectGraph, mentions


class Part:
    def __init__(self, name):
        self.name = name


REAL, FAKE = Part("real"), Part("fake")
TABLE = {"parts": [namedtuple("Row", "part")(REAL)]}


def rewired(root):
    return ObjectGraph(root, lambda value: value is REAL, lambda _: False).replaced(lambda _: FAKE)


def by_global():
    return next(row.part for row in TABLE["parts"])


def by_recursion(depth=2):
    return by_recursion(depth - 1) if depth else by_global()


def by_closure(part):
    def inner(depth=2):
        return inner(depth - 1) if depth else part

    return inner


class Holder:
    def __init__(self):
        self.part, self.me = REAL, self

    def get(self):
        return self.me.part


@pytest.mark.parametrize(
    "reach",
    [
        by_global,
        by_recursion,
        by_closure(REAL),
        Holder().get,
        partial(lambda part: part, REAL),
        lambda part=REAL: part,
        lambda *, part=REAL: part,
    ],
)
def test_the_copy_reaches_the_replacement_and_the_original_does_not(reach):
    assert rewired(reach)() is FAKE
    assert reach() is REAL


def test_what_leads_to_no_target_stays_shared():
    log = []
    assert rewired({"log": log, "part": REAL})["log"] is log


def test_a_copied_function_sees_globals_that_are_set_later(monkeypatch):
    copied = rewired(lambda: (REAL, LATER))  # noqa: F821
    monkeypatch.setitem(globals(), "LATER", 3)
    assert copied() == (FAKE, 3)


def test_a_module_is_followed_only_to_what_the_function_names(monkeypatch):
    package, module = ModuleType("shop"), ModuleType("shop.parts")
    vars(package).update(__file__=__file__, parts=module)
    vars(module).update(__file__=__file__, used=REAL, other=3)
    monkeypatch.setitem(globals(), "shop", package)
    assert rewired(lambda: (shop.parts.used, shop.parts.other))() == (FAKE, 3)  # noqa: F821
    assert module.used is REAL
    assert not mentions(lambda: shop.parts.other, REAL)  # noqa: F821
