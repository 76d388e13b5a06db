"""Delta debugging for an agent that does not always do the same thing."""

from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

from skidpad.core.events import Call
from skidpad.core.records import Episode
from skidpad.features.shrink.pieces import SORTS, Piece, Pieces
from skidpad.features.shrink.proving import Candidate, Prover
from skidpad.grading.verdict import Misstep, missteps
from skidpad.runner.jobs import Play

_CHANCES = 2
"""How often one candidate may be turned down. The first time may have been bad luck."""


@dataclass
class Runs:
    """Of one candidate."""

    total: int = 0
    missteps: Counter[Misstep] = field(default_factory=Counter)
    errors: list[str] = field(default_factory=list)
    called: set[str] = field(default_factory=set)

    def add(self, episode: Episode) -> None:
        self.total += 1
        self.missteps.update(list(dict.fromkeys(missteps(episode))))
        self.called |= {event.tool for event in episode.events if isinstance(event, Call)}
        self.errors += [episode.error] if episode.error else []


@dataclass
class Shrinker:
    pieces: Pieces
    prover: Prover
    play: Callable[[Sequence[Play]], Awaitable[list[Episode]]]
    seed: int | None
    need: int
    of: int
    budget: int
    target: Misstep | None = None
    """Without one, it is the first that the whole scenario shows often enough."""
    on_cut: Callable[[Candidate], None] = lambda _: None
    spent: int = 0
    out_of_budget: bool = False
    _accepted: list[Candidate] = field(default_factory=list)
    _called: set[str] = field(default_factory=set)
    _refusals: Counter[frozenset[Piece]] = field(default_factory=Counter)

    @property
    def has_cut(self) -> bool:
        return len(self._accepted) > 1

    async def reproduce(self, whole: Candidate) -> tuple[bool, Runs]:
        runs = Runs()
        while not (enough := self._failures(runs) >= self.need) and runs.total < 2 * self.of:
            await self._play(whole, runs, min(self.need - self._failures(runs), 2 * self.of - runs.total))
        if enough:
            self.target = self.target or runs.missteps.most_common(1)[0][0]
            self._accepted, self._called = [whole], runs.called
        return enough, runs

    async def shrink(self) -> None:
        """Until no single piece can go, or only the episodes for the confirmation are left."""
        whole = self._accepted[0].kept

        async def proves(kept: frozenset[Piece]) -> bool:
            return await self.prover.candidate(kept) is not None

        # What the proof needs is found for free. That is often all that the agent needs too.
        core = whole
        for sort in SORTS:
            core = await _cut(core, [piece for piece in self.pieces.all if piece.sort == sort], proves)
        if core != whole and not await self._accepts(core):
            used = {p for p in whole if p.sort == "tool" and f"{p.place}.{p.text}" in self._called}
            await self._cut_each_sort(spared=core | used)
        while await self._cut_each_sort(spared=frozenset()):
            pass

    async def confirm(self) -> tuple[Candidate, Runs] | None:
        """The smallest that holds on fresh runs. The runs that chose a candidate flatter it."""
        at, stride = len(self._accepted) - 1, 1
        while self.budget - self.spent >= self.of:
            runs = Runs()
            # A near miss gets a second set of runs, and is then judged on both.
            for sets in (1, 2):
                if self.budget - self.spent >= self.of:
                    await self._play(self._accepted[at], runs, self.of)
                    if self._failures(runs) >= sets * self.need:
                        return self._accepted[at], runs
            if at == 0:
                break
            at, stride = max(0, at - stride), 2 * stride
        return None

    async def _cut_each_sort(self, spared: frozenset[Piece]) -> bool:
        before = self._accepted[-1].kept
        for sort in SORTS:
            kept = self._accepted[-1].kept
            loose = [p for p in self.pieces.all if p.sort == sort and p in kept and p not in spared]
            await _cut(kept, loose, self._accepts)
        return self._accepted[-1].kept != before

    async def _accepts(self, kept: frozenset[Piece]) -> bool:
        if self._refusals[kept] >= _CHANCES or self.out_of_budget:
            return False
        if (candidate := await self.prover.candidate(kept)) is None:
            return False
        if self.budget - self.spent < 3 * self.of:
            self.out_of_budget = True
            return False
        runs = Runs()
        while (short := self.need - self._failures(runs)) > 0:
            if (spare := self.of - runs.total - short) < 0:
                self._refusals[kept] += 1
                return False
            # As many at once as are sure to be needed, whichever way they go.
            await self._play(candidate, runs, min(short, spare + 1))
        self._accepted.append(candidate)
        self.on_cut(candidate)
        return True

    def _failures(self, runs: Runs) -> int:
        return runs.missteps[self.target] if self.target else max(runs.missteps.values(), default=0)

    async def _play(self, candidate: Candidate, runs: Runs, times: int) -> None:
        # Repeats are numbered across the whole search, so that no two runs share a seed.
        jobs = [Play(candidate.scenario, self.spent + 1 + n, run_seed=self.seed) for n in range(times)]
        for episode in await self.play(jobs):
            runs.add(episode)
        self.spent += times


async def _cut(
    kept: frozenset[Piece], loose: Sequence[Piece], accepts: Callable[[frozenset[Piece]], Awaitable[bool]]
) -> frozenset[Piece]:
    """Leaves out all of `loose` if it can, and otherwise what it can of each half."""
    if not loose:
        return kept
    if await accepts(smaller := kept.difference(loose)):
        return smaller
    if len(loose) > 1:
        for half in (loose[: len(loose) // 2], loose[len(loose) // 2 :]):
            kept = await _cut(kept, half, accepts)
    return kept
