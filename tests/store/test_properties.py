"""What a run folder is given, it gives back, wherever a crash cuts it."""

import shutil
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from skidpad.core.events import Call, Words
from skidpad.core.values import clean
from skidpad.store.journal import EPISODES
from skidpad.store.reading import RunFolder
from skidpad.store.writing import open_run_folder

OLD = RunFolder(Path(__file__).parents[1] / "fixtures" / "format-1" / "run")
_TEXT = st.text(st.characters() | st.sampled_from("\n\r\0\x85\u2028\ufeff\ud800"), max_size=8)
_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | _TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_TEXT, inner, max_size=3),
    max_leaves=5,
).map(clean)


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(st.lists(st.tuples(_TEXT.map(clean), _VALUES), min_size=1, max_size=3), st.floats(0, 1))
def test_every_whole_episode_is_read_back_and_no_torn_one(tmp_path, contents, share):
    shutil.rmtree(run := tmp_path / "run", ignore_errors=True)
    episodes = [
        next(OLD.episodes()).model_copy(
            update={
                "repeat": repeat,
                "attempts": [],
                "events": [
                    Words(kind="agent", text=text),
                    Call(tool="t", args={text: value}, ok=True, result=value, shown=text),
                ],
            }
        )
        for repeat, (text, value) in enumerate(contents, 1)
    ]
    with open_run_folder(run, OLD.info, [one.model_dump() for one in OLD.scenarios.values()]) as folder:
        for episode in episodes:
            folder.journal.append(episode)
    assert list(RunFolder(run).episodes()) == episodes
    whole = (run / EPISODES).read_bytes()
    cut = int(len(whole) * share)
    (run / EPISODES).write_bytes(whole[:cut])
    assert list(RunFolder(run).episodes()) == episodes[: whole[: cut + 1].count(b"\n")]
