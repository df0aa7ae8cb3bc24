"""The quick environment renders what plain Jinja does."""

import pytest
from django.utils import translation
from django.utils.translation import gettext_lazy
from jinja2 import Environment, StrictUndefined, UndefinedError, pass_context
from markupsafe import Markup

from cuarenta_site.quick_jinja import QuickEnvironment, remembered, translate

OPTIONS = {"autoescape": True, "undefined": StrictUndefined}
SOURCE = """
{% macro boxed(value) %}[{{ value }}{{ caller() if caller is defined }}]{% endmacro %}
{% block all %}{% for value in values %}
  {% set local = loop.index %}
  {{ value }} {{ same(value) }} {{ same(value=value) }} {{ boxed(value) }} {{ value ~ "<" }}
  {{ value if false }} {{ look_up("local") }} {% call boxed(1) %}{{ value }}{% endcall %}
  {% set kept %}{{ value }}{% endset %}{{ kept }}
{% endfor %}{% endblock %}
"""


class Tagged(str):
    def __html__(self):
        return "<i>"


def test_values_are_escaped_and_functions_called_as_in_plain_jinja():
    values = ["plain", "", *"&<>'\"", "ñ<b>", Markup("<b>"), Tagged("x"), gettext_lazy("<x>")]
    context = {
        "values": [*values, 7, 1.5, True, None, ("<",)],
        "same": lambda value: value,
        "look_up": pass_context(lambda context, name: context[name]),
    }
    plain, quick = (kind(**OPTIONS).from_string(SOURCE) for kind in (Environment, QuickEnvironment))
    assert quick.render(context) == plain.render(context)
    assert "ñ&lt;b&gt;" in quick.render(context)


def test_a_missing_name_is_still_an_error():
    with pytest.raises(UndefinedError):
        QuickEnvironment(**OPTIONS).from_string("{{ missing }}").render()


def test_a_remembered_macro_is_rendered_once_for_each_language():
    renders = []
    title = remembered(lambda: renders.append(1) or translate("Your hand"))
    template = QuickEnvironment(**OPTIONS).from_string("{{ title() }}")
    seen = []
    for language in ("en", "es", "en", "es"):
        with translation.override(language):
            seen.append(template.render(title=title))
    assert seen == ["Your hand", "Tus cartas"] * 2
    assert len(renders) == 2
