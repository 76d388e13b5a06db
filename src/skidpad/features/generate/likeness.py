"""Tells a new text from a light rewording of an old one, by the words that they share."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

_ALIKE = 0.75
# Scripts that put no spaces between words are compared by character.
_WORD = re.compile(r"[\u0e00-\u0e7f\u3040-\u9fff]|[^\W_\u0e00-\u0e7f\u3040-\u9fff]+")


class SeenTexts:
    def __init__(self, texts: Iterable[str] = ()) -> None:
        self._words = {text: _words(text) for text in texts}

    @property
    def texts(self) -> list[str]:
        return list(self._words)

    def add(self, text: str) -> None:
        self._words[text] = _words(text)

    def like(self, text: str) -> str | None:
        """An earlier text with nearly the same words, whatever their order, their case and its numbers."""
        new = _words(text)
        for earlier, old in self._words.items():
            if 2 * (new & old).total() >= _ALIKE * (new.total() + old.total()):
                return earlier
        return None


def _words(text: str) -> Counter[str]:
    plain = unicodedata.normalize("NFKC", text).casefold()
    return Counter(_WORD.findall(re.sub(r"\d[\d,.]*", "0", plain)))
