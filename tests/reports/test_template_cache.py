import jinja2
import pytest

from skidpad.reports.html import _TemplateCache


def render(folder, source):
    loader, cache = jinja2.DictLoader({"page": source}), _TemplateCache(str(folder))
    return jinja2.Environment(loader=loader, bytecode_cache=cache).get_template("page").render(n=1)


def test_a_template_is_compiled_again_only_when_it_or_jinja_changes(tmp_path, monkeypatch):
    assert render(tmp_path, "old {{ n }}") == "old 1"
    assert render(tmp_path, "new {{ n }}") == "new 1"
    monkeypatch.setattr(jinja2.Environment, "compile", lambda *_: 1 / 0)
    assert render(tmp_path, "new {{ n }}") == "new 1"
    monkeypatch.setattr(jinja2, "__version__", "99")
    with pytest.raises(ZeroDivisionError):
        render(tmp_path, "new {{ n }}")


def test_a_page_is_made_where_the_cache_cannot_be_written(tmp_path):
    assert render(tmp_path / "missing", "page {{ n }}") == "page 1"
