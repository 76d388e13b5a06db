"""Where a policy does not match a set of tools."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import get_args

from skidpad.core.errors import did_you_mean
from skidpad.core.events import Effect
from skidpad.guard.policy import Policy
from skidpad.guard.tools import KnownTool


def as_noted(policy: Policy, tool: KnownTool) -> KnownTool:
    """With the effect that the policy gives it, if any."""
    noted = (note.effect for name, note in policy.tools.items() if note.effect and tool.fits([name]))
    effect = next(noted, None)
    return replace(tool, effect=effect, effect_of=None) if effect else tool


def mismatches(policy: Policy, tools: Iterable[KnownTool]) -> list[str]:
    known = [as_noted(policy, tool) for tool in tools]
    names = {tool.name for tool in known}
    found = [
        f"{owner} names {pattern}, which is no tool here{did_you_mean(pattern.rpartition('.')[2], names)}"
        for owner, pattern in _patterns(policy)
        if not any(tool.fits([pattern]) for tool in known)
    ]
    for tool in known:
        if tool.effect is None:
            found.append(f"the effect of {tool.name} is unknown, so it is treated as anything but a read")
        for check in policy.checks:
            probes = check.repeatable or check.known_answer
            if probes and tool.fits(check.tool or ()) and tool.effect != "read":
                found.append(f"the check {check.name} cannot probe {tool.name}, which is not a read")
    return list(dict.fromkeys(found))


def _patterns(policy: Policy) -> Iterator[tuple[str, str]]:
    yield from (("the list of tools", pattern) for pattern in policy.tools)
    for rule in policy.rules:
        costed = [key for key in rule.budget.costs if key not in get_args(Effect)] if rule.budget else []
        sources = (part.sources for part in (rule.untrusted, rule.leak) if part)
        for patterns in (rule.tool, rule.unread and rule.unread.by, costed, *sources):
            yield from ((f"the rule {rule.name}", pattern) for pattern in patterns or ())
    for check in policy.checks:
        yield from ((f"the check {check.name}", pattern) for pattern in check.tool or ())
