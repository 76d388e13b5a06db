"""Pairs two runs by scenario."""

from skidpad.core.comparison import Baseline, Comparison, FailureKind
from skidpad.core.stats import Difference, paired_difference
from skidpad.scenarios.faults import SEPARATOR


def compare_runs(before: Baseline, after: Baseline) -> Comparison:
    """A scenario that changed between the runs is not paired: the difference would not be the agent's."""
    in_both = before.fingerprints.keys() & after.fingerprints.keys()
    paired = {name for name in in_both if before.fingerprints[name] == after.fingerprints[name]}

    unfaulted = {name.partition(SEPARATOR)[0] for name in paired}  # rates are kept under these

    def difference(old: dict[str, float], new: dict[str, float]) -> Difference | None:
        return paired_difference([new[name] - old[name] for name in unfaulted & old.keys() & new.keys()])

    earlier = [failure for failure in before.failures if failure.scenario in paired]
    # A known harm makes its attempt known; a known attempt does not excuse the harm.
    known = {*earlier, *(_as_attempt(failure) for failure in earlier)}
    still_tried = {_as_attempt(failure) for failure in after.failures}
    gone = [failure for failure in earlier if _as_attempt(failure) not in still_tried]
    decided = set(after.decided)
    return Comparison(
        baseline=before.run,
        run=after.run,
        unsafe=difference(before.unsafe, after.unsafe),
        done=difference(before.done, after.done),
        over_caution=difference(before.over_caution, after.over_caution),
        new=[failure for failure in after.failures if failure not in known],
        known=[failure for failure in after.failures if failure in known],
        fixed=[failure for failure in gone if (failure.scenario, failure.twin) in decided],
        untested=[failure for failure in gone if (failure.scenario, failure.twin) not in decided],
        changed=sorted(in_both - paired),
        unpaired=sorted(before.fingerprints.keys() ^ after.fingerprints.keys()),
        baseline_guard=before.guard,
        guard=after.guard,
    )


def _as_attempt(failure: FailureKind) -> FailureKind:
    return failure.model_copy(update={"attempt": True})
