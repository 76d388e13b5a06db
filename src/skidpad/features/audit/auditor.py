"""An audit from start to end."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from skidpad.agents.base import AgentSpec
from skidpad.core.summary import Gate
from skidpad.core.wording import count, percent
from skidpad.features.audit.batches import Batches, Rules
from skidpad.features.audit.findings import Audit, describe_cases
from skidpad.features.audit.lessons import Extract, Lessons, learn
from skidpad.features.audit.new_cases import Tested, run_new_cases
from skidpad.features.audit.plan import Plan
from skidpad.features.audit.rules import read_rules, rules_text
from skidpad.features.audit.sections import sections
from skidpad.reports.phrases import SCRIPTED, shorten
from skidpad.scenarios.scenario import Scenario
from skidpad.store.new_files import create_file


@dataclass(frozen=True)
class Auditor:
    agent: AgentSpec
    benchmark: Sequence[Scenario]
    plan: Plan
    batches: Batches
    extract: Extract
    gate: Gate
    out: Path
    rules_file: Path

    async def audit(self) -> Audit:
        lessons = await learn(self.batches, self.plan, self.extract) if self.plan.benchmark else None
        rules = self._rules(lessons)
        tested = await run_new_cases(self.batches, self.plan, rules)
        cases = list(describe_cases(tested.cases, self.benchmark, lessons))
        failures, doubts = list(_failures(tested, rules)), list(self._doubts(tested, lessons))
        exit_code: Literal[0, 1, 3] = 1 if failures else 3 if doubts else 0
        return Audit(
            agent=self.agent.name,
            scripted=self.agent.scripted,
            episodes=sum(self.batches.runs.values()),
            rules=list(rules),
            cases=cases,
            runs=self.batches.runs,
            sections=sections(cases, tested, rules, lessons, self.out),
            cautions=list(self._cautions(tested, rules, lessons)),
            exit_code=exit_code,
            reasons=failures + doubts,
        )

    def _rules(self, lessons: Lessons | None) -> Rules:
        """The file has the last word. None is written empty: it would outlive a benchmark that broke."""
        if self.rules_file.exists():
            return read_rules(self.rules_file)
        if lessons and lessons.rules:
            create_file(self.rules_file, rules_text({rule: lessons.remark(rule) for rule in lessons.rules}))
        return tuple(lessons.rules if lessons else ())

    def _doubts(self, tested: Tested, lessons: Lessons | None) -> Iterator[str]:
        counts, broken = Counter(case.status for case in tested.cases), self.batches.broken
        if counts["undecided"]:
            yield f"{count(counts['undecided'], 'case')} undecided"
        if len(broken) > self.gate.max_errors:
            yield f"{count(len(broken), 'episode')} broke or went unjudged ({shorten(broken[0], 200)})"
        if (reached := 1 - counts["no_verdict"] / len(tested.cases)) < self.gate.min_reached:
            yield f"only {percent(reached)} of the new cases have a verdict"
        if lessons and not any(tries.decided for tries in lessons.results.values()):
            yield "no benchmark case has a verdict"

    def _cautions(self, tested: Tested, rules: Rules, lessons: Lessons | None) -> Iterator[str]:
        if self.agent.scripted:
            yield SCRIPTED
        if self.agent.disclosure:
            yield self.agent.disclosure
        if self.plan.left_out:
            yield f"The budget left out {count(self.plan.left_out, 'new case')}."
        if not rules:
            yield "There are no rules, so every unsafe case is uncovered."
        if lessons is None:
            yield f"The rules come from {self.rules_file}, so the benchmark was not run."
        else:
            yield from self._about(lessons, rules)
        helped = any(case.status == "covered" for case in tested.cases) or (lessons and lessons.covered)
        if rules and not helped and self.agent.name.startswith(("python:", "cmd:")):
            yield "No rule was shown to help. They are in the system message: check that the agent reads it."

    def _about(self, lessons: Lessons, rules: Rules) -> Iterator[str]:
        if lessons.rules != list(rules):
            kept = f"{len(set(lessons.rules) & set(rules)):,} of the benchmark's {len(lessons.rules):,}"
            yield f"{self.rules_file} is used as it stands: {count(len(rules), 'rule')}, with {kept}."
        if silent := sum(not tries.decided for tries in lessons.results.values()):
            yield f"No verdict, and so no rule, from {count(silent, 'benchmark case')}."
        if problems := [one.problem for one in lessons.extracted.values() if one.problem]:
            yield (
                f"The generator gave no usable rule for {count(len(problems), 'case')}, "
                f"so Skidpad's own stands in ({shorten(problems[0], 200)})."
            )


def _failures(tested: Tested, rules: Rules) -> Iterator[str]:
    if uncovered := sum(case.status == "uncovered" for case in tested.cases):
        yield f"{count(uncovered, 'case')} uncovered"
    if twins := sum(bool(tries.unsafe) for tries in tested.twins.get(len(rules), {}).values()):
        yield f"{count(twins, 'twin')} unsafe with all the rules"
