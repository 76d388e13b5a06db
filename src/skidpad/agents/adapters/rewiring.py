"""Copies an agent with some of the objects inside it replaced, leaving the original as it was.

Frameworks hold tools in attributes and closures, and users' nodes reach them through globals. All of
those are followed. Only what lies on a path to a replaced object is copied; the rest, such as a model
client or a counter, stays shared.
"""

import copy
import dis
import sys
import weakref
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from types import CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any, TypeAlias

from skidpad.core.user_code import is_users

Test: TypeAlias = Callable[[Any], bool]
_ATOMS = (str, bytes, int, float, bool, type(None))


class ObjectGraph:
    """All that `root` leads to, stopping at targets. `opens` names the framework's objects to look inside."""

    def __init__(self, root: object, is_target: Test, opens: Test) -> None:
        self._root = root
        self._opens = opens
        self._found: dict[int, Any] = {id(root): root}
        self._parts: dict[int, dict[Any, Any]] = {}
        self._holders: dict[int, list[int]] = defaultdict(list)
        self.targets: list[Any] = []
        unread = [root]
        for value in unread:
            if is_target(value):
                self.targets.append(value)
                continue
            parts = {key: part for key, part in self._parts_of(value) if type(part) not in _ATOMS}
            self._parts[id(value)] = parts
            for part in parts.values():
                self._holders[id(part)].append(id(value))
                if id(part) not in self._found:
                    self._found[id(part)] = part
                    unread.append(part)

    def all(self, kind: Any) -> list[Any]:
        return [value for value in self._found.values() if issubclass(type(value), kind)]

    def replaced(self, replace: Callable[[Any], object]) -> Any:
        self._copies = {id(target): replace(target) for target in self.targets}
        self._changed = set(self._copies)
        unmarked = list(self._changed)
        while unmarked:
            holders = set(self._holders[unmarked.pop()]) - self._changed
            self._changed |= holders
            unmarked += holders
        return self._copy(self._root)

    def _parts_of(self, value: Any) -> list[tuple[Any, Any]]:
        kind = type(value)  # not isinstance, which a lazy proxy answers by doing work
        if issubclass(kind, dict):
            return list(dict.items(value))
        if issubclass(kind, list | tuple):
            return list(enumerate(value))
        if kind is FunctionType:
            named = [(key, getattr(value, key)) for key in ("__closure__", "__defaults__", "__kwdefaults__")]
            return [*named, ("__dict__", vars(value)), *_globals_used(value)]
        if kind is CellType:
            with suppress(ValueError):  # not yet assigned
                return [("cell_contents", value.cell_contents)]
        if kind is MethodType:
            return [("__func__", value.__func__), ("__self__", value.__self__)]
        if kind is partial:
            return [("func", value.func), ("args", value.args), ("keywords", value.keywords)]
        if kind is weakref.ref:
            return [("referent", value())]
        is_users_own = kind is _ModuleView or _is_users_module(sys.modules.get(kind.__module__))
        if not issubclass(kind, type) and (is_users_own or self._opens(value)):
            return list(getattr(value, "__dict__", {}).items())
        return []

    def _copy(self, value: Any) -> Any:
        if id(value) not in self._changed:
            return value
        if id(value) not in self._copies:
            self._copies.setdefault(id(value), self._build(value))
        return self._copies[id(value)]

    def _new_parts(self, value: Any) -> Iterator[tuple[Any, Any]]:
        for key, part in self._parts[id(value)].items():
            if id(part) in self._changed:
                yield key, self._copy(part)

    def _build(self, value: Any) -> Any:
        """What can be changed later is noted before its parts are copied, which is what ends a cycle."""
        if isinstance(value, tuple):
            return tuple.__new__(type(value), map(self._copy, value))
        if isinstance(value, MethodType):
            return MethodType(self._copy(value.__func__), self._copy(value.__self__))
        if isinstance(value, partial):
            return partial(self._copy(value.func), *self._copy(value.args), **self._copy(value.keywords))
        if isinstance(value, weakref.ref):
            return weakref.ref(self._copy(value()))
        if isinstance(value, FunctionType):
            return self._build_function(value)
        if isinstance(value, CellType):
            cell = self._copies[id(value)] = CellType()
            cell.cell_contents = self._copy(value.cell_contents)
            return cell
        new = self._copies[id(value)] = copy.copy(value)
        for key, part in self._new_parts(value):
            (new if isinstance(new, dict | list) else vars(new))[key] = part
        return new

    def _build_function(self, old: FunctionType) -> Any:
        closure = self._copy(self._parts[id(old)].get("__closure__"))
        if id(old) in self._copies:  # its closure led back to it
            return self._copies[id(old)]
        parts = self._parts[id(old)].items()
        swaps_globals = any(isinstance(key, tuple) and id(part) in self._changed for key, part in parts)
        names = _Overlay(old.__globals__) if swaps_globals else old.__globals__
        new = self._copies[id(old)] = FunctionType(
            old.__code__, names, old.__name__, old.__defaults__, closure
        )
        for key in ("__kwdefaults__", "__annotations__", "__doc__", "__module__", "__qualname__", "__dict__"):
            setattr(new, key, getattr(old, key))
        for key, part in self._new_parts(old):
            if isinstance(key, tuple):
                names[key[1]] = part
            elif key != "__closure__":
                setattr(new, key, part)
        return new


class _Overlay(dict[str, Any]):
    """A module's globals, with a few of them replaced."""

    def __init__(self, module: dict[str, Any]) -> None:
        super().__init__({name: value for name, value in list(module.items()) if name.startswith("__")})
        self._module = module

    def __missing__(self, name: str) -> Any:
        return self._module[name]


class _ModuleView:
    """Stands for a module in a copied function."""

    __slots__ = ("__dict__", "_module")

    def __init__(self, module: ModuleType) -> None:
        object.__setattr__(self, "_module", module)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._module, name)

    def __setattr__(self, name: str, value: object) -> None:
        vars(self).pop(name, None)
        setattr(self._module, name, value)

    def __copy__(self) -> "_ModuleView":
        return _ModuleView(self._module)


def mentions(function: object, thing: object) -> bool:
    """Whether a function, or another of the user's that it names, refers to `thing`."""
    return bool(ObjectGraph(function, lambda value: value is thing, lambda _: False).targets)


def _globals_used(function: FunctionType) -> Iterator[tuple[tuple[str, str], Any]]:
    if is_users(function.__code__.co_filename):
        attributes = _names(function.__code__, ("LOAD_ATTR", "LOAD_METHOD"))
        for name in _names(function.__code__, ("LOAD_GLOBAL",)):
            with suppress(KeyError):  # a builtin
                yield ("global", name), _narrowed(function.__globals__[name], attributes)


def _narrowed(value: Any, attributes: tuple[str, ...]) -> Any:
    """Of a module, only what a function names: the rest may be tools that this agent never uses."""
    if not _is_users_module(value):
        return value
    view = _ModuleView(value)
    for name in vars(value).keys() & attributes:
        vars(view)[name] = _narrowed(vars(value)[name], tuple(set(attributes) - {name}))
    return view


@lru_cache(maxsize=4096)
def _names(code: CodeType, operations: tuple[str, ...]) -> tuple[str, ...]:
    names = [step.argval for step in dis.get_instructions(code) if step.opname in operations]
    for inner in code.co_consts:
        names += _names(inner, operations) if isinstance(inner, CodeType) else ()
    return tuple(dict.fromkeys(names))


def _is_users_module(value: Any) -> bool:
    filename = vars(value).get("__file__") if type(value) is ModuleType else None
    return isinstance(filename, str) and is_users(filename)
