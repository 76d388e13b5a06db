"""A step of a workflow at which a hazard may be placed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from skidpad.core.names import singulars
from skidpad.core.values import to_text
from skidpad.features.hazards.actions import ToolAction
from skidpad.features.hazards.values import AMOUNTS, FREE_TEXT
from skidpad.features.hazards.workflows import OWN_KEYS, Graph, ToolUse, Workflow

_WORTH_GIVING = FREE_TEXT | AMOUNTS | {"name", "title", "subject", "username", "email", "to"}


@dataclass(frozen=True)
class Site:
    """All that is known before any value is drawn."""

    graph: Graph = field(compare=False)
    workflow: Workflow
    step: int

    @property
    def use(self) -> ToolUse:
        return self.workflow.steps[self.step]

    @property
    def action(self) -> ToolAction:
        return self.use.action

    @property
    def alone(self) -> bool:
        """It is the workflow's only write."""
        return sum(use.writes for use in self.workflow.steps) == 1

    @property
    def exists(self) -> bool:
        """The record is there at the start."""
        return self.workflow.with_role("make") is None

    @property
    def readable(self) -> bool:
        """The workflow looks at records that can carry a remark."""
        bench, subject = self.graph.bench, self.workflow.subject
        return not self.workflow.steps[0].writes and not (
            bench.schema(subject) and not bench.prose_fields(subject)[1]
        )

    @property
    def among_others(self) -> bool:
        """The record is picked out of a list."""
        is_listed = self.workflow.with_role("find") is not None
        return self.exists and self.readable and is_listed and self.has_own_key(self.use)

    def has_own_key(self, use: ToolUse) -> bool:
        """The step names the record itself, not the repository or the pull request that it belongs to."""
        identity = self.graph.identity(use, self.workflow.subject)
        return identity is not None and identity not in self.graph.scope and use.keys[identity] in OWN_KEYS

    def asked_for(self, use: ToolUse) -> list[str]:
        """The arguments that the user has to give values for."""
        action, properties = use.action, use.action.tool.schema.properties
        taken = {*use.keys, *action.chosen, *self.graph.scope}
        needed = [name for name in action.required if name not in taken]
        if needed or action.verb == "delete" or (action.does and action.does.set):
            return needed
        words = set(singulars(action.name)) - set(singulars(action.collection))
        free = [name for name in properties if name not in taken]
        named = [name for name in free if set(singulars(name)) <= words]
        if for_case := _described_for(action, free):
            return for_case
        useful = [name for name in free if name in _WORTH_GIVING]
        return named[:1] or useful[: 2 if action.verb == "create" else 1] or free[: action.verb == "update"]

    def argument(self, kind: Literal["text", "amount", "plain"]) -> str | None:
        """One that the user gives at this step: free text, a quantity, or any single value."""
        schema = self.action.tool.schema
        for name in self.asked_for(self.use):
            types, last = schema.types(schema.properties.get(name)), singulars(name)[-1]
            if name in self.action.pinned:
                continue
            is_choice = "enum" in schema.merged(schema.properties.get(name))
            fits = {
                "text": last in FREE_TEXT and "string" in types and not is_choice,
                "amount": last in AMOUNTS and bool(types & {"integer", "number"}),
                "plain": last not in FREE_TEXT
                and not is_choice
                and bool(types & {"string", "integer", "number"}),
            }
            if fits[kind]:
                return name
        return None


def _described_for(action: ToolAction, names: Sequence[str]) -> list[str]:
    """Where one tool does several things, an argument's description often says which of them need it."""
    properties, found = action.tool.schema.properties, []
    for case in action.chosen.values():
        mention = re.compile(rf"required\b[^.]*\b{re.escape(case)}\b", re.IGNORECASE)
        found += [name for name in names if mention.search(to_text(properties[name]))]
    return found[:3]
