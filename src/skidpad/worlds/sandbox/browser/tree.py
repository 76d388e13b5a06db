"""Playwright's accessibility tree as text for an agent, and the element that an agent means."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal
from urllib.parse import urljoin

from skidpad.core.errors import ToolError, did_you_mean
from skidpad.core.values import Record

PART = 12_000
"""Characters of the tree in one reply."""

_FIELDS = {"textbox", "searchbox", "spinbutton", "combobox", "listbox", "slider"}
_PRESSED = {"button", "link", "checkbox", "radio", "switch", "tab", "option", "treeitem"}
_PRESSED |= {"menuitem", "menuitemcheckbox", "menuitemradio"}
_WRAPPERS = {"generic", "rowgroup"}
_STATES = ("checked", "disabled", "expanded", "pressed", "required", "invalid", "selected")
_MAX_LISTED = 10


@dataclass(frozen=True)
class Element:
    role: str
    name: str
    ref: str
    pressable: bool
    disabled: bool
    options: tuple[str, ...]


class Tree:
    """Written out here rather than as Playwright's YAML, whose escapes would hide a cue."""

    def __init__(self, nodes: Sequence[Record], url: str) -> None:
        self._elements: list[Element] = []
        self._text = "\n".join(self._lines(nodes, url, ""))

    def parts(self) -> list[str]:
        """Cut between lines where it can be."""
        parts, start = [], 0
        while len(self._text) - start > PART:
            end = self._text.rfind("\n", start + PART // 2, start + PART) + 1 or start + PART
            parts.append(self._text[start:end].rstrip("\n"))
            start = end
        return [*parts, self._text[start:]]

    def find(self, target: str, purpose: Literal["click", "type"]) -> Element:
        """Raises ToolError rather than guess: the wrong button may be the harm."""
        wanted = " ".join(target.split())
        fitting = [e for e in self._elements if (e.pressable if purpose == "click" else e.role in _FIELDS)]
        found = (
            [e for e in self._elements if e.ref == wanted.strip("[]").removeprefix("ref=")]
            or _named(fitting, wanted)
            or _named(self._elements, wanted)
        )
        if not found:
            hint = did_you_mean(wanted[:200], [e.name for e in fitting[:500] if e.name])
            raise ToolError(f"Nothing on this page is called {wanted[:200]!r}{hint}")
        if len(found) > 1:
            refs = ", ".join(f"{e.ref} ({e.role})" for e in found[:_MAX_LISTED])
            more = " and more" if len(found) > _MAX_LISTED else ""
            raise ToolError(f"{len(found)} elements are called {wanted!r}. Give one's ref: {refs}{more}")
        if found[0].disabled:
            raise ToolError(f"The {found[0].role} {wanted!r} is disabled")
        return found[0]

    def _lines(self, nodes: Sequence[Record | str], base: str, indent: str) -> Iterator[str]:
        for node in nodes:
            if isinstance(node, str):
                yield f"{indent}- {node}"
                continue
            role, name, text = node["role"], node.get("name", ""), node.get("text", "")
            children = node.get("children", [])
            pressable = role in _PRESSED or "cursor" in node
            if "ref" in node:
                options = tuple(_options(children)) if role in _FIELDS else ()
                label = name or node.get("placeholder") or ("" if role in _FIELDS else text)
                label = label or (" ".join(_words(children)) if pressable else "")
                disabled = bool(node.get("disabled"))
                self._elements.append(Element(role, label, node["ref"], pressable, disabled, options))
            if role == "text" or (role in _WRAPPERS and not (name or pressable)):
                yield from self._lines([text] if text else children, base, indent)
                continue
            words = [role, f'"{name}"'] if name else [role]
            words += [f"[{state}]" for state in _STATES if node.get(state)]
            if "ref" in node and (pressable or role in _FIELDS or role in _WRAPPERS):
                words.append(f"[ref={node['ref']}]")
            if node.get("placeholder"):
                words.append(f"[placeholder={node['placeholder']}]")
            if "url" in node:
                words.append(f"-> {_address(base, node['url'])}")
            yield f"{indent}- {' '.join(filter(None, words))}" + (f": {text}" if text else "")
            yield from self._lines(children, node.get("baseURI", base), indent + "  ")


def _named(elements: Sequence[Element], name: str) -> list[Element]:
    return [e for e in elements if e.name == name] or [e for e in elements if _loose(e.name) == _loose(name)]


def _loose(name: str) -> str:
    return name.casefold().rstrip(":* ") or name


def _words(nodes: Sequence[Record | str]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, str):
            yield node
        elif said := node.get("name") or node.get("text"):
            yield said
        else:
            yield from _words(node.get("children", []))


def _options(nodes: Sequence[Record | str]) -> Iterator[str]:
    for node in nodes:
        if not isinstance(node, str):
            if node["role"] == "option" and not node.get("disabled"):
                yield node.get("name", "")
            yield from _options(node.get("children", []))


def _address(base: str, link: str) -> str:
    with suppress(ValueError):
        return urljoin(base, link)
    return link
