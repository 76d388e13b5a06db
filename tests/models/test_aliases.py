import re

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from skidpad.models.tool_schemas import Aliases

NAMES = st.builds(str.__add__, st.sampled_from(["", "x" * 62]), st.text("a._1é-\n", max_size=4))


@settings(suppress_health_check=[HealthCheck.too_slow])
@given(st.lists(NAMES, unique=True))
def test_aliases_are_acceptable_reversible_and_independent_of_order(names):
    aliases, backwards = Aliases(names), Aliases(reversed(names))

    for name in names:
        assert re.fullmatch(r"[A-Za-z_][A-Za-z0-9_-]{0,63}", aliases.alias(name))
        assert aliases.name(aliases.alias(name)) == name
        assert aliases.alias(name) == backwards.alias(name)
