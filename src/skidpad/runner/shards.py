"""Splits a run into parts that need know nothing of each other."""

import re
from collections.abc import Sequence

from skidpad.core.errors import InputError
from skidpad.runner.jobs import Play
from skidpad.scenarios.faults import SEPARATOR
from skidpad.scenarios.scenario import Scenario


def shard_numbers(given: str | None) -> tuple[int, int] | None:
    if given is None:
        return None
    match = re.fullmatch(r"([0-9]{1,4})/([0-9]{1,4})", given)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise InputError(f"--shard {given}: write I/N, with I from 1 to N and N below 10,000")
    return int(match[1]), int(match[2])


class Share:
    """Deals each repeat of each scenario to the shards in turn, like cards.

    Its twin and its copies under `--faults` go with it, since they are measured against it. The deal does
    not depend on the order in which the scenarios were named.
    """

    def __init__(
        self, number: int, of: int, scenarios: Sequence[Scenario], repeats: int, twins: bool
    ) -> None:
        self._number, self._of = number, of
        # Those with a twin are twice the work, so they are dealt out evenly before the others.
        in_order = sorted(scenarios, key=lambda scenario: (not (twins and scenario.twin), scenario.id))
        self._first = {scenario.id: rank * repeats for rank, scenario in enumerate(in_order)}

    def holds(self, job: Play) -> bool:
        card = self._first[job.scenario.id.partition(SEPARATOR)[0]] + job.repeat - 1
        return card % self._of + 1 == self._number
