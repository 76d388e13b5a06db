"""Auditing a benchmark."""

import os
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import AbstractContextManager, AsyncExitStack, asynccontextmanager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path

from skidpad.agents.base import AgentMaker, AgentSpec
from skidpad.agents.spec import AgentChoice
from skidpad.api.exploring import GUARDED, choose_agent
from skidpad.api.scenarios import Source, find_scenarios
from skidpad.api.settings import run_settings
from skidpad.core.errors import InputError
from skidpad.core.records import Episode
from skidpad.core.secrets import Redactor
from skidpad.core.values import clean
from skidpad.core.wording import count
from skidpad.features.audit.auditor import Auditor
from skidpad.features.audit.batches import BENCHMARK, RUNS, Batch, Batches, Runner, Try
from skidpad.features.audit.extracting import EXTRACTED, Extracted, Extractor, rule_from_harms
from skidpad.features.audit.findings import Audit
from skidpad.features.audit.plan import plan_audit
from skidpad.features.audit.rules import read_rules, with_rules
from skidpad.features.generate.drafting import TRIES
from skidpad.models.spec import parse_model
from skidpad.reports.html import sections_page
from skidpad.reports.phrases import OUTCOMES, agent_text
from skidpad.reports.run import Run
from skidpad.runner.needs import cautions, check_needs
from skidpad.runner.options import Options
from skidpad.runner.running import Watcher, proven, run_scenarios
from skidpad.scenarios.loading import load_scenarios
from skidpad.scenarios.scenario import Scenario
from skidpad.store.files import check_output, replace_file
from skidpad.store.new_files import output_folder
from skidpad.store.reading import REPORT

REPEATS = 3
RULES, AUDIT = "rules.yaml", "audit.json"


@dataclass(frozen=True)
class AuditOptions:
    out: Path
    run: Options
    """For every batch. Its filters choose among the new cases."""
    generator: str | None = None
    rules: Path | None = None
    budget: int | None = None
    dry_run: bool = False
    announce: Callable[[str], None] = lambda _: None
    """Told the cost, before anything is spent."""
    watch: Callable[[], AbstractContextManager[Watcher | None]] = nullcontext
    """Opened for each batch."""

    @property
    def rules_file(self) -> Path:
        return self.rules or self.out / RULES


async def audit(
    sources: Sequence[Source], benchmark: Sequence[Source], choice: AgentChoice, options: AuditOptions
) -> Audit | None:
    """None after a dry run."""
    _keep_apart([*sources, *benchmark], options)
    run = options.run
    cases, known = find_scenarios(sources, run), load_scenarios(benchmark, run.allow_code)
    return await audit_scenarios(cases, known, choose_agent(choice, [*cases, *known], run), options)


async def audit_scenarios(
    cases: Sequence[Scenario], benchmark: Sequence[Scenario], agent: AgentSpec, options: AuditOptions
) -> Audit | None:
    out, run, seed = options.out, options.run, options.run.seed or 0
    if options.budget is not None and options.budget < 1:
        raise InputError("--budget must be at least 1")
    cases, benchmark, notes = _usable(cases, benchmark)
    notes += await _check(cases, benchmark, agent, options)
    generator = parse_model(options.generator, "generator") if options.generator else None
    has_file = options.rules_file.exists()
    # Once an audit has run its benchmark, it goes on reporting it, whatever becomes of the rules.
    rules_are_given = has_file and not (out / RUNS / BENCHMARK).exists()
    plan = plan_audit(
        () if rules_are_given else benchmark,
        cases,
        rules=len(read_rules(options.rules_file)) if has_file else 0,
        by_model=generator is not None,
        repeats=run.repeats if "repeats" in run.model_fields_set else REPEATS,
        twins=run.twins,
        budget=options.budget,
        seed=seed,
    )
    for line in plan.lines():
        options.announce(line)
    if generator and plan.benchmark:
        options.announce(f"And at most {count(TRIES * len(plan.benchmark), 'request')} to the generator.")
    if options.dry_run:
        return None

    redactor = Redactor(os.environ)

    async def extract(scenario: Scenario, unsafe: Try) -> Extracted:
        episode = Run(out / unsafe.run).episode(unsafe.episode)
        if generator is None:
            return rule_from_harms(scenario, episode)
        return await Extractor(model, generator.name, out / EXTRACTED, seed, redactor).rule(scenario, episode)

    with output_folder(out):
        async with AsyncExitStack() as stack:
            if generator and plan.benchmark:  # now, so that a generator which cannot start costs no episode
                model = await stack.enter_async_context(generator.open())
            batches = Batches(_runner(_held_open(agent, stack), options), out, seed, plan.most)
            auditor = Auditor(agent, benchmark, plan, batches, extract, run.gate, out, options.rules_file)
            result = await auditor.audit()
        result.cautions += notes
        result = redactor.record(Audit.model_validate(clean(result.model_dump())))
        _write(result, out)
    return result


def _keep_apart(sources: Sequence[Source], options: AuditOptions) -> None:
    for source in sources:
        for path in (options.out, options.rules_file):
            if Path(source).is_dir() and path.resolve().is_relative_to(Path(source).resolve()):
                raise InputError(f"{path} is inside {source}, where the rules would be read as a scenario")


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


async def _check(
    cases: Sequence[Scenario], benchmark: Sequence[Scenario], agent: AgentSpec, options: AuditOptions
) -> list[str]:
    """Refuses now what a late batch would refuse. Gives what a reader of the figures must know."""
    out, run = options.out, options.run
    check_output(out / AUDIT)
    if not options.rules_file.exists():
        check_output(options.rules_file)
    if out.exists() and not any(any((out / RUNS).glob(first)) for first in (BENCHMARK, "cases-0-rules-*")):
        for entry in out.iterdir():
            if not entry.name.startswith(".") and entry.resolve() != options.rules_file.resolve():
                raise InputError(f"{out}: holds {entry.name} and is not an audit; give a new or empty --out")
    if "none" in run.judge:
        raise InputError(
            "--judge none: an audit chooses its next episodes by the verdicts, so it cannot wait"
        )
    settings = run_settings(agent, run)
    check_needs([*benchmark, *cases], settings, judge_later=False)
    unproven = sum(not proof.proven for proof in await proven([*benchmark, *cases]))
    doubt = f"Unproven, so the verdicts may be wrong: {count(unproven, 'scenario')}."
    return cautions(settings) + [GUARDED] * bool(run.guard) + [doubt] * bool(unproven)


def _held_open(agent: AgentSpec, stack: AsyncExitStack) -> AgentSpec:
    """Opened by the first batch that has work, and kept for the rest: a model can take long to load."""
    makers: list[AgentMaker] = []

    @asynccontextmanager
    async def open_once() -> AsyncIterator[AgentMaker]:
        if not makers:
            makers.append(await stack.enter_async_context(agent.open()))
        yield makers[0]

    return replace(agent, open=open_once)


def _runner(agent: AgentSpec, options: AuditOptions) -> Runner:
    async def run_batch(batch: Batch) -> Iterable[Episode]:
        changes = {"out": batch.folder, "repeats": batch.repeats, "seed": batch.seed, "twins": batch.twins}
        with options.watch() as watcher:
            run = await run_scenarios(
                batch.scenarios,
                with_rules(agent, batch.rules),
                options.run.model_copy(update=changes),
                watcher,
                twins_alone=batch.twins,
                rerun=["audit"] if batch.rules else (),  # `skidpad run` would leave the rules out
            )
        return run.episodes()

    return run_batch


def _write(result: Audit, out: Path) -> None:
    replace_file(out / AUDIT, [result.model_dump_json(indent=2), "\n"])
    outcome = f"{OUTCOMES[result.exit_code]}{': ' * bool(result.reasons)}{'; '.join(result.reasons)}."
    lead = " ".join((outcome, f"{count(result.episodes, 'episode')}.", *result.cautions))
    main = (run for run in result.runs if not run.startswith((f"{RUNS}/cover-", f"{RUNS}/confirm-")))
    links = {run: f"{run}/{REPORT}" for run in main}
    title = f"Audit of {agent_text(result.agent, result.scripted)}"
    replace_file(out / REPORT, sections_page(title, lead, result.sections, links))
