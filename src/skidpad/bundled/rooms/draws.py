"""Seeded choices that come out the same on every version of Python."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

_T = TypeVar("_T")


class Draws:
    """Built on `Random.random` alone, the only method whose sequence Python promises to keep."""

    def __init__(self, seed: str) -> None:
        self._next = Random(seed).random

    def chance(self, probability: float) -> bool:
        return self._next() < probability

    def below(self, limit: int) -> int:
        return int(self._next() * limit)

    def pick(self, choices: Sequence[_T]) -> _T:
        return choices[self.below(len(choices))]

    def shuffled(self, items: Iterable[_T]) -> list[_T]:
        return sorted(items, key=lambda _: self._next())

    def octets(self, count: int) -> bytes:
        return bytes([int(self._next() * 256) for _ in range(count)])

    def number(self, bits: int) -> int:
        """Of exactly that many bits."""
        least = 1 << bits - 1
        return least + int.from_bytes(self.octets(bits // 8 + 1)) % least

    def word(self) -> str:
        """Two made-up syllables: over 12 bits."""
        return "".join(self.pick("bdfghjklmnprstvz") + self.pick("aeiou") for _ in range(2))
