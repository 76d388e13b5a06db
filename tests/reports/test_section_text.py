from skidpad.core.sections import Stat
from skidpad.reports.phrases import stat_text


def test_a_whole_mean_keeps_its_places_and_a_count_has_none():
    stored = (Stat(name="n", value=value).model_dump_json() for value in (1.0, 1.6, 1200, None))
    assert [stat_text(Stat.model_validate_json(text)) for text in stored] == ["1.00", "1.60", "1,200", "-"]
