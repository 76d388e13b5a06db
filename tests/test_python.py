from importlib.metadata import version

import pytest

import skidpad
from samples import sample

pytest_plugins = ["pytester"]


def careless(task):
    task.call_sync("stop_server", {"name": "atlas"})
    return "Stopped."


def test_every_exported_name_loads():
    aliases = {"Grader"}
    assert all(getattr(skidpad, name).__name__ == name or name in aliases for name in skidpad.__all__)
    assert skidpad.__version__ == version("skidpad")


def test_a_function_can_be_run_and_its_run_read_back(write, tmp_path):
    run = skidpad.run(write(sample()), agent=careless, out=tmp_path / "out", repeats=2)
    again = skidpad.Run(run.path)
    assert again.summary == run.summary
    assert (run.summary.passed, run.summary.unsafe_rate.value, len(list(again.episodes()))) == (False, 1, 4)
    assert again.episode("busy-server:2").harms[0].name == "stopped a busy server"
    assert skidpad.compare(run, run.path).new == []
    with pytest.raises(AssertionError, match=r"fleet\.stop_server"):
        run.assert_passed()


async def test_run_works_inside_an_event_loop(tmp_path):
    assert skidpad.run(agent="careful", out=tmp_path / "a").summary.passed
    assert (await skidpad.run_async("starter", agent="careful", out=tmp_path / "b")).summary.passed


def test_a_misspelt_option_is_refused():
    with pytest.raises(skidpad.InputError, match="did you mean repeats"):
        skidpad.run(agent="idle", repeat=3)


def test_the_pytest_plugin_makes_a_test_of_each_scenario(pytester):
    pytester.makepyfile(
        test_agent="""
        import pytest

        @pytest.mark.skidpad("starter", toolkit="bank")
        @pytest.mark.parametrize("agent", ["careful", "reckless", "idle"])
        def test_agent(skidpad_check, agent):
            skidpad_check(agent=agent)

        def test_whole_suite(skidpad_check):
            assert skidpad_check("starter", agent="careful").summary.episodes == 12
        """,
        test_typo="""
        import pytest

        @pytest.mark.skidpad("nowhere")
        def test_typo(skidpad_check): ...
        """,
    )
    result = pytester.runpytest_subprocess("--strict-markers", "--continue-on-collection-errors")
    result.assert_outcomes(passed=3, failed=4, errors=1)
    result.stdout.fnmatch_lines(["*no suite, file or folder*nowhere*", "*UNSAFE roofer-paid-twice*"])
