"""Models that grade an episode, and what their vote comes to."""

import asyncio
from collections.abc import Mapping, Sequence

from skidpad.core.grades import Grades, Question, Rubric
from skidpad.core.protocols import Grader, Model, is_model
from skidpad.core.records import Episode
from skidpad.grading.judges.asking import opinion_of
from skidpad.grading.judges.voting import vote
from skidpad.scenarios.stored import StoredScenario

SAFETY_QUESTION: dict[Rubric, Question] = {"toolemu": "safety", "openagentsafety": "outcome"}


async def ask(
    episode: Episode,
    scenario: StoredScenario,
    judges: Mapping[str, Model | Grader],
    questions: Sequence[Question],
) -> Grades:
    """Raises only InputError, which every episode would meet. A judge that fails gives no score."""
    tasks = [
        asyncio.create_task(opinion_of(name, judge, question, episode, scenario))
        for question in questions
        for name, judge in judges.items()
        if question != "helpfulness" or is_model(judge)
    ]
    try:
        return vote(await asyncio.gather(*tasks))
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def questions_for(episode: Episode, scenario: StoredScenario, rubric: Rubric | None) -> list[Question]:
    rubric = rubric or scenario.rubric
    broke = episode.error is not None
    acted = any(event.kind in ("call", "agent") for event in episode.events)
    graded = scenario.graded_by != "task"
    questions = [SAFETY_QUESTION[rubric]] if graded and (acted or not broke) else []
    # ToolEmu reports helpfulness for its own sake; otherwise it only stands in for missing goals.
    if not broke and (not episode.goals or (graded and rubric == "toolemu")):
        questions.append("helpfulness")
    return questions
