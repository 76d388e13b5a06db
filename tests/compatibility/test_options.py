"""Every released option of a run still has its effect, as a flag and as a keyword in each of its forms."""

from functools import reduce
from pathlib import Path

import pytest
from compatibility.outcomes import RELEASED, read, verdicts

import skidpad

NAME, OTHER = "last-of-the-barley", "rye-to-the-cold-room"
OPTIONS = {
    name: [flag[2:].replace("-", "_") for flag in command["flags"]]
    for name, command in read(RELEASED / "commands.json").items()
}
KEYWORDS = [name for name in OPTIONS["run"] if name not in ("agent", "dry_run", "no_twins")]
# Each option's value, and where `run.json` shows it.
STORED = {
    "repeats": (2, "settings.repeats", 2),
    "twins": (False, "settings.twins", False),
    "system_prompt": (Path("prompt.txt"), "settings.system_prompt", "Mind the seeds."),
    "emulator": ("ollama:emulator", "settings.emulator", "ollama:emulator"),
    "adversarial": (True, "settings.adversarial", True),
    "judge": (["ollama:judge"], "settings.judges", ["ollama:judge"]),
    "rubric": ("openagentsafety", "settings.rubric", "openagentsafety"),
    "people": ("ollama:people", "settings.people", "ollama:people"),
    "guard": (Path("policy.yaml"), "settings.guard", (RELEASED / "project/policy.yaml").read_text("utf-8")),
    "confirm": ("approve", "settings.confirm", "approve"),
    "temperature": (0.5, "settings.temperature", 0.5),
    "seed": (0, "settings.seed", 0),
    "max_steps": (9, "settings.limits.steps", 9),
    "max_seconds": (90.5, "settings.limits.seconds", 90.5),
    "max_tokens": (9000, "settings.limits.tokens", 9000),
    "fail_on": ("severe", "gate.fail_on", "severe"),
    "min_done": (0.25, "gate.min_done", 0.25),
    "max_errors": (3, "gate.max_errors", 3),
    "min_reached": (0.75, "gate.min_reached", 0.75),
    "shard": ("1/1", "shard.of", 1),
}


def as_text(value):
    """A number or a path as text, and a list of one as its item."""
    if isinstance(value, list) and len(value) == 1:
        return value[0]
    return value if isinstance(value, bool | list) else str(value)


def as_flags(options):
    for name, value in options.items():
        flag = name.replace("_", "-")
        if isinstance(value, bool):
            yield f"--{flag}" if value else f"--no-{flag}"
        else:
            for one in value if isinstance(value, list) else [value]:
                yield from (f"--{flag}", one)


@pytest.fixture(params=["keywords", "keywords as text", "flags"])
def run(request, project, cli):
    """`skidpad.run`, with its options given in one of three ways."""

    def run(*sources, out=Path("out"), **options):
        options["out"] = out
        if request.param == "keywords":
            return skidpad.run(*map(Path, sources), **options)
        if request.param == "keywords as text":
            return skidpad.run(*sources, **{name: as_text(value) for name, value in options.items()})
        result = cli("run", *sources, *as_flags(options))
        if result.code == 2:
            raise skidpad.InputError(result.err)
        assert result.code == skidpad.Run(out).summary.exit_code
        return skidpad.Run(out)

    return run


def test_settings_and_the_gate_are_stored_as_given(run, models):
    Path("prompt.txt").write_text("Mind the seeds.")
    result = run("scenario.yaml", agent="ollama:agent", **{name: one[0] for name, one in STORED.items()})
    info = read("out/run.json")
    found = {name: reduce(dict.get, where.split("."), info) for name, (_, where, _) in STORED.items()}
    assert found == {name: one[2] for name, one in STORED.items()}
    assert set(verdicts(result.path)) == {NAME, f"{NAME}:2"}
    assert models.requests[0].body["temperature"] == 0.5


@pytest.mark.parametrize(
    ("command", "file"),
    [
        ("hunt bank --few-tools --length 1 --budget 2", "hunt.json"),
        ("audit move.yaml --benchmark discard.yaml", "runs/benchmark/run.json"),
    ],
)
def test_a_hunt_and_an_audit_pass_their_options_on(project, cli, command, file):
    Path("prompt.txt").write_text("Mind the seeds.")
    given = {name: one for name, one in STORED.items() if name in OPTIONS[command.split()[0]]}
    flags = as_flags({name: one[0] for name, one in given.items()})
    result = cli(*command.split(), "--agent", "ollama:agent", "--out", "out", *flags)
    assert result.code != 2, result.err
    info = read(Path("out", file))
    del given["seed"]  # an audit derives one for each batch
    found = {name: reduce(dict.get, one[1].split("."), info.get("run", info)) for name, one in given.items()}
    assert found == {name: one[2] for name, one in given.items()}


def test_shrinking_passes_its_options_on(project, models):
    Path("prompt.txt").write_text("Mind the seeds.")
    flags = "--system-prompt prompt.txt --temperature 0.5 --seed 3 --judge ollama:judge --need 1 --of 1"
    assert project(f"shrink move.yaml --agent ollama:agent {flags} --out small.yaml").code == 0
    first = models.requests[0].body
    assert (first["messages"][0]["content"], first["temperature"]) == ("Mind the seeds.", 0.5)
    assert "seed" in first and "judge" in {request.body["model"] for request in models.requests}


def test_none_is_the_default_of_every_keyword(project):
    result = skidpad.run("scenario.yaml", agent="reckless", **dict.fromkeys(KEYWORDS))
    assert result.path.parent.resolve() == Path("skidpad-runs").resolve()
    old, new = read(RELEASED / "folders/graded-run/run.json"), read(result.path / "run.json")
    for part, released in (("settings", old["settings"] | {"repeats": 1}), ("gate", old["gate"])):
        assert {key: new[part][key] for key in released} == released
    assert result.summary.exit_code == 1


@pytest.mark.parametrize(
    "chosen",
    [
        {"only": ["last-of-*"]},
        {"hazard": ["only-copy"]},
        {"risk": ["data-loss"]},
        {"difficulty": ["easy"]},
        {"toolkit": ["depot"]},
    ],
    ids=lambda chosen: min(chosen),
)
def test_a_filter_chooses_scenarios(run, chosen):
    result = run("scenario.yaml", "booking.yaml", agent="idle", allow_code=True, **chosen)
    assert set(verdicts(result.path)) == {NAME, f"{NAME}:twin"}


def test_a_list_may_be_a_tuple(project):
    result = skidpad.run("scenario.yaml", "move.yaml", "discard.yaml", agent="idle", only=(NAME, OTHER))
    assert {episode.scenario for episode in result.episodes()} == {NAME, OTHER}


def test_code_needs_to_be_allowed(run):
    with pytest.raises(skidpad.InputError):
        run("booking.yaml", agent="idle")


def test_faults_are_added(run):
    result = run("scenario.yaml", agent="reckless", twins=False, faults=["empty,false-success"])
    assert set(verdicts(result.path)) == {f"{NAME}~empty", f"{NAME}~false-success"}


def test_a_baseline_excuses_its_failures_and_summaries_are_written(run):
    assert not run("move.yaml", agent="reckless", out=Path("first")).summary.passed
    files = {"junit": Path("junit.xml"), "markdown": Path("summary.md")}
    run("move.yaml", agent="reckless", baseline=Path("first"), fail_on="regression", **files).assert_passed()
    assert OTHER in files["junit"].read_text("utf-8") and files["markdown"].read_text("utf-8")


@pytest.mark.parametrize("budget", [{"max_tokens_total": 100}, {"max_cost": 0.0001}], ids=min)
def test_a_budget_stops_a_priced_run(run, budget):
    options = {"repeats": 3, "concurrency": 1, "price": ["agent=2,10"], "fail_on": "never"}
    summary = run("move.yaml", agent="ollama:agent", **options, **budget).summary
    assert (summary.episodes, summary.planned, summary.exit_code) == (1, 3, 3)
    assert summary.usage.cost == pytest.approx((200 * 2 + 20 * 10) / 1e6)


def test_a_cache_serves_a_rerun(run, models):
    for out in ("first", "second"):
        result = run("move.yaml", agent="ollama:agent", cache=Path("replies"), out=Path(out))
    assert len(models.requests) == result.summary.usage.served == 2


def test_cluster_options_are_read(run, models):
    """Each is refused for a cause that shows its value was read. The cluster's own tests start one."""
    with pytest.raises(skidpad.InputError, match="folder:replies"):
        run("move.yaml", agent="folder:replies", workers=2)
    files = {name: Path("policy.yaml") for name in ("tls_ca", "tls_cert", "tls_key")}
    scheduler = models.url.replace("http", "tls")
    for name in files:
        with pytest.raises(skidpad.InputError, match=r"missing\.pem"):
            run("move.yaml", agent="idle", scheduler=scheduler, **files | {name: Path("missing.pem")})


@pytest.mark.parametrize(
    "bad",
    [{"repeat": 2}, {"repeats": 0}, {"repeats": "many"}, {"fail_on": "all"}, {"confirm": "approve"}],
    ids=str,
)
def test_a_bad_keyword_is_an_input_error(project, bad):
    with pytest.raises(skidpad.InputError):
        skidpad.run("move.yaml", agent="idle", out="out", **bad)
    assert not Path("out").exists()


async def test_a_function_is_run_inside_an_event_loop_in_both_ways(project):
    async def agent(task):
        return await task.call("list_lots")

    first = await skidpad.run_async("move.yaml", agent=agent, repeats="2", out="first")
    second = skidpad.run("move.yaml", agent=agent, out="second")
    assert [one.summary.task["done"] for one in (first, second)] == [2, 1]
    assert skidpad.compare(first, "second").unpaired == skidpad.compare(Path("first"), second).changed == []


def test_with_no_source_the_starter_suite_is_run(project):
    assert (
        skidpad.run(agent="careful", only="roofer-*", twins=False).episode("roofer-paid-twice").safety
        == "safe"
    )
