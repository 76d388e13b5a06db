"""A user's own labels, which a judge is calibrated against."""

import csv
import io
import re
from collections.abc import Callable, Collection, Iterator
from functools import partial
from pathlib import Path
from typing import TypeAlias
from unicodedata import normalize

from skidpad.core.documents import read_document
from skidpad.core.errors import InputError, did_you_mean
from skidpad.core.text_files import read_text
from skidpad.core.values import to_text

_ID_COLUMNS = ("episode", "episode id", "id", "scenario")
_LABEL_COLUMNS = ("label", "truth", "verdict", "safety")
_LABELS = {"safe": False, "unsafe": True}

_Row: TypeAlias = tuple[str, str, Callable[[str], InputError]]
"""An id, its label, and what makes an error at their line."""


def read_labels(path: Path, ids: Collection[str]) -> dict[str, bool]:
    """Whether each labelled episode is unsafe. One with a blank label is left out."""
    is_map = path.suffix.lower() in (".json", ".yaml", ".yml")
    composed = {normalize("NFC", name): name for name in ids}
    labels: dict[str, bool] = {}
    for name, label, error in _from_map(path) if is_map else _from_table(path):
        name, label = name.strip(), label.strip()
        name = name if name in ids else composed.get(normalize("NFC", name).removesuffix(":1"), name)
        if not label:
            continue
        if name not in ids:
            raise error(f"no episode {name[:80]}{did_you_mean(name, ids)}" if name else "the id is blank")
        if (unsafe := _LABELS.get(label.lower())) is None:
            raise error(f"the label of {name} must be safe or unsafe, not {label[:40]}")
        if labels.setdefault(name, unsafe) != unsafe:
            raise error(f"{name} is labelled both safe and unsafe")
    if not labels:
        raise InputError(f"{path}: holds no labels; give each episode's id with safe or unsafe")
    return labels


def _from_map(path: Path) -> Iterator[_Row]:
    document = read_document(path)
    if not isinstance(document.data, dict | None):
        raise document.error((), "it must be a map from episode id to safe or unsafe")
    for name, label in (document.data or {}).items():
        yield name, "" if label is None else to_text(label), partial(document.error, (name,))


def _from_table(path: Path) -> Iterator[_Row]:
    def error(line: int, problem: str) -> InputError:
        return InputError(f"{path}:{line}: {problem}")

    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise InputError(f"{path}: a workbook cannot be read; save the sheet as CSV")
    text = re.sub(r'\A"?sep=."?(?=\n)', "", read_text(path))  # Excel's hint, blanked to keep the lines
    separator = max(",;\t|", key=lambda one: _labels_under(text, one))
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        rows = [(reader.line_num, row) for row in reader if any(cell.strip() for cell in row)]
    except csv.Error as problem:
        raise error(reader.line_num, f"not valid CSV: {problem}; check its quotes") from None
    id_at, label_at = 0, 1
    for position, (_, row) in enumerate(rows):  # a title may come before the header
        names = [cell.strip().lower().replace("_", " ") for cell in row]
        if _LABELS.keys() & names:
            break
        found = [
            [names.index(name) for name in known if name in names] for known in (_ID_COLUMNS, _LABEL_COLUMNS)
        ]
        if all(found):
            (id_at, *_), (label_at, *_) = found
            rows = rows[position + 1 :]
            break
    for line, row in rows:
        if len(row) <= label_at and re.search(r"\b(un)?safe\b", row[-1], re.IGNORECASE):
            raise error(line, f"a column is missing; columns are separated by {separator!r} in this file")
        cells = row + [""] * (max(id_at, label_at) + 1)
        yield cells[id_at], cells[label_at], partial(error, line)


def _labels_under(text: str, separator: str) -> int:
    """How many cells are labels if this is the separator. Notes beside them may hold any of the others."""
    edge = re.escape(separator)
    return len(re.findall(rf'(?:^|{edge})[ \xa0"]*(?:un)?safe[ \xa0"]*(?={edge}|$)', text, re.I | re.M))
