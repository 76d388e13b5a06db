"""`skidpad run --dry-run`: every check that a run begins with, and an estimate in place of the run."""

from collections.abc import Sequence

from skidpad.agents.spec import AgentChoice
from skidpad.api.clusters import agent_for
from skidpad.api.scenarios import Source, find_scenarios
from skidpad.api.spending import budget_for
from skidpad.features.run.estimate import Estimate
from skidpad.runner.options import Options
from skidpad.runner.running import Prepared, clean_options, prepare
from skidpad.store.episode_set import EpisodeSet
from skidpad.store.files import check_output
from skidpad.store.locking import check_claimable
from skidpad.store.reading import INFO, RunFolder
from skidpad.store.writing import check_resumable


async def estimate_run(sources: Sequence[Source], choice: AgentChoice, options: Options) -> Estimate:
    scenarios = find_scenarios(sources, options)
    agent = agent_for(choice, scenarios, options)
    runs = [first := await prepare(scenarios, agent, options)]
    budget_for(options, first.path)
    if options.faults:
        runs.append(await prepare(scenarios, agent, clean_options(options, first.path)))
    estimate = Estimate(first.settings, first.billing)
    for run in runs:
        finished = _finished(run)
        estimate.finished += len(finished)
        await estimate.add(job for job in run.planned() if job.key not in finished)
    return estimate


def _finished(run: Prepared) -> EpisodeSet:
    check_claimable(run.path)
    check_output(run.path / INFO)
    finished = EpisodeSet()
    if (run.path / INFO).exists():
        folder = RunFolder(run.path)
        check_resumable(folder, run.info)
        for episode in folder.episodes():
            if episode.safety != "error":
                finished.add(episode.key)
    return finished
