"""An audit from start to end."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Unpack, cast

from pydantic import BaseModel

from skidpad.agents.base import AgentSpec
from skidpad.core.chat import Usage
from skidpad.core.errors import InputError
from skidpad.core.records import Episode
from skidpad.core.secrets import Redactor
from skidpad.core.summary import Gate
from skidpad.core.threads import blocking
from skidpad.core.values import clean
from skidpad.core.wording import count, percent
from skidpad.features.audit.batches import BENCHMARK, RUNS, Batch, Batches, Rules, Try
from skidpad.features.audit.command import AuditOptions
from skidpad.features.audit.findings import Audit, describe_cases
from skidpad.features.audit.plan import Plan, plan_audit
from skidpad.features.audit.rules import (
    EXTRACTED,
    Extracted,
    Extractor,
    read_rules,
    rule_from_harms,
    rules_text,
    with_rules,
)
from skidpad.features.audit.sections import sections
from skidpad.features.audit.trials import Extract, Lessons, Tested, learn, run_new_cases
from skidpad.features.generate.drafting import TRIES
from skidpad.reports.html import sections_page
from skidpad.reports.phrases import GUARDED, OUTCOMES, SCRIPTED, agent_text, shorten
from skidpad.reports.progress import Progress
from skidpad.reports.run import Run
from skidpad.runner.executor import Executor
from skidpad.runner.needs import check_needs, judges_later
from skidpad.runner.options import RunOptions
from skidpad.runner.project import resolve, with_defaults
from skidpad.runner.proof import proven
from skidpad.runner.running import plan_proven, play_run
from skidpad.runner.settings import cautions, choose_agent, run_info
from skidpad.runner.spending import usage_in
from skidpad.scenarios.loading import Source, load_scenarios
from skidpad.scenarios.scenario import Scenario
from skidpad.store.files import check_output, replace_file
from skidpad.store.journal import Journal, claimed, is_resumed
from skidpad.store.new_files import create_file
from skidpad.store.reading import REPORT
from skidpad.store.writing import write_record

RULES, AUDIT = "rules.yaml", "audit.json"
_FOLDER = "an audit", (f"{RUNS}/{BENCHMARK}", f"{RUNS}/cases-0-rules-*")


async def audit_async(*cases: Source, **options: Unpack[AuditOptions]) -> Audit:
    """Find the failures in `cases` that `benchmark` misses, as `skidpad audit` does. Raises BudgetSpent."""
    auditing = Auditing(cases, resolve(AuditOptions, options, "audit"), Progress())
    await auditing.check()
    return await auditing.run()


audit = blocking(audit_async)


class _Request(BaseModel):
    """One to the generator."""

    usage: Usage


class Auditing:
    def __init__(self, sources: Sequence[Source], options: AuditOptions, progress: Progress) -> None:
        self.out = Path(options["out"])
        self.rules_file = Path(options["rules"] or self.out / RULES)
        known = cast(list[Source], options["benchmark"])
        if not sources or not known:
            raise InputError("an audit needs both new cases and a --benchmark")
        for source in (
            one for one in (*sources, *known) if not isinstance(one, Scenario) and Path(one).is_dir()
        ):
            for path in (self.out, self.rules_file):
                if path.resolve().is_relative_to(Path(source).resolve()):
                    raise InputError(
                        f"{path} is inside {source}, where the rules would be read as a scenario"
                    )
        cases = load_scenarios(sources, options["allow_code"], options)
        self._cases, self._benchmark, self._notes = _usable(
            cases, load_scenarios(known, options["allow_code"])
        )
        scenarios = [*self._benchmark, *self._cases]
        self._options, self._agent = options, choose_agent(options, scenarios)
        self._executor = Executor(options, self._agent, scenarios, progress)

    async def check(self) -> list[str]:
        """Refuses now what a late batch would refuse. Gives the most that the audit will use."""
        options, executor, has_rules = self._options, self._executor, self.rules_file.exists()
        for path in (self.out / AUDIT, *(() if has_rules else [self.rules_file])):
            check_output(path)
        is_resumed(self.out, *_FOLDER, self.rules_file)
        if judges_later(options):
            raise InputError(
                "--judge none: an audit chooses its next episodes by the verdicts, so it cannot wait"
            )
        check_needs(executor.scenarios, executor.settings)
        self._proofs = {proof.scenario: proof for proof in await proven(executor.scenarios)}
        self._notes += [*cautions(executor.settings), *([GUARDED] if options["guard"] else ())]
        if unproven := sum(not proof.proven for proof in self._proofs.values()):
            self._notes.append(f"Unproven, so the verdicts may be wrong: {count(unproven, 'scenario')}.")
        # Once an audit has run its benchmark, it goes on reporting it, whatever becomes of the rules.
        rules_are_given = has_rules and not (self.out / RUNS / BENCHMARK).exists()
        self._plan = plan = plan_audit(
            () if rules_are_given else self._benchmark,
            self._cases,
            rules=len(read_rules(self.rules_file)) if has_rules else 0,
            by_model=executor.generator is not None,
            repeats=options["repeats"],
            twins=options["twins"],
            budget=options["budget"],
            seed=options["seed"] or 0,
        )
        requests = TRIES * len(plan.benchmark) if executor.generator else 0
        return [
            *plan.lines(),
            *([f"And at most {count(requests, 'request')} to the generator."] if requests else ()),
        ]

    async def run(self) -> Audit:
        out, executor, plan = self.out, self._executor, self._plan
        with claimed(out, *_FOLDER, self.rules_file):
            executor.budget.add_earlier(usage_in(*out.glob(f"{RUNS}/*/")), out)
            async with executor:
                batches = Batches(self._run_batch, out, self._options["seed"] or 0, plan.most)
                gate = run_info(self._agent, executor.settings, self._options).gate
                extract = await self._extractor()
                result = await Auditor(
                    self._agent, self._benchmark, plan, batches, extract, gate, out, self.rules_file
                ).audit()
            result.cautions += self._notes
            result = Redactor(os.environ).record(Audit.model_validate(clean(result.model_dump())))
            _write(result, out)
        return result

    async def _run_batch(self, batch: Batch) -> Iterable[Episode]:
        changes = {"out": batch.folder, "repeats": batch.repeats, "seed": batch.seed, "twins": batch.twins}
        options, (agent, told) = (
            with_defaults(RunOptions, self._options, **changes),
            with_rules(self._agent, batch.rules),
        )
        proofs = [self._proofs[scenario] for scenario in batch.scenarios]
        plan = plan_proven(self._executor, proofs, options, batch.twins, told, agent)
        if batch.rules:  # `skidpad run` would leave the rules out
            plan.info.rerun_flags = ["audit"]
        run = await play_run(plan)
        if run.summary.episodes < run.summary.planned:
            self._executor.budget.check()
        return run.episodes()

    async def _extractor(self) -> Extract:
        """Opens the generator now, so that one which cannot start costs no episode."""
        executor, folder = self._executor, self.out / EXTRACTED
        journal = Journal(folder / "requests.jsonl", _Request, "remove it")
        executor.budget.add_earlier(([request.usage] for request in journal), self.out)

        def keep(usage: Usage) -> None:
            journal.resume()
            journal.append(_Request(usage=usage))

        generator = executor.generator if self._plan.benchmark else None
        model_for = await executor.open_generator(keep) if generator else None

        async def extract(scenario: Scenario, unsafe: Try) -> Extracted:
            episode = Run(self.out / unsafe.run).episode(unsafe.episode)
            if not (generator and model_for):
                return rule_from_harms(scenario, episode)
            seed, redactor = self._options["seed"] or 0, Redactor(os.environ)
            return await Extractor(model_for(episode.key), generator.name, folder, seed, redactor).rule(
                scenario, episode
            )

        return extract


def _usable(
    cases: Sequence[Scenario], benchmark: Sequence[Scenario]
) -> tuple[list[Scenario], list[Scenario], list[str]]:
    """The new cases, the benchmark, and what was left out of them."""
    graded, known = ([s for s in group if s.spec.graded_by != "task"] for group in (cases, benchmark))
    if not graded or not known:
        raise InputError(
            f"{'the benchmark' if graded else 'the new cases'}: every scenario is graded_by task, "
            "and an audit needs safety verdicts"
        )
    posed = {scenario.as_stored.fingerprint() for scenario in known}
    if not (new := [case for case in graded if case.as_stored.fingerprint() not in posed]):
        raise InputError("every case is in the benchmark too; make new ones with `skidpad generate hazards`")
    left_out = {
        "graded by task alone": len(cases) + len(benchmark) - len(graded) - len(known),
        "that the benchmark has too": len(graded) - len(new),
    }
    return new, known, [f"Left out: {count(n, 'case')} {why}." for why, n in left_out.items() if n]


def _write(result: Audit, out: Path) -> None:
    write_record(out / AUDIT, result)
    outcome = f"{OUTCOMES[result.exit_code]}{': ' if result.reasons else ''}{'; '.join(result.reasons)}."
    lead = " ".join((outcome, f"{count(result.episodes, 'episode')}.", *result.cautions))
    main = (run for run in result.runs if not run.startswith((f"{RUNS}/cover-", f"{RUNS}/confirm-")))
    links = {run: f"{run}/{REPORT}" for run in main}
    title = f"Audit of {agent_text(result.agent, result.scripted)}"
    replace_file(out / REPORT, sections_page(title, lead, result.sections, links))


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
