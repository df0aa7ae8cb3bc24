import re
import tomllib

from django.template import engines
from django.utils import translation

from tests.harness.server import ROOT

NAMED = re.compile(r'{%-? (?:include|extends|from|import) "(\w+)/')


def test_templates_use_only_those_of_their_own_app_or_of_one_below():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
    layers = enumerate(contracts["contracts"][0]["layers"])
    depth = {app: number for number, layer in layers for app in re.findall(r"game\.(\w+)", layer)}
    depth["components"] = len(depth)
    used = {
        (path.parent.name, other)
        for path in (ROOT / "templates").glob("*/*.html")
        for other in NAMED.findall(path.read_text())
    }
    assert ("lobby", "components") in used
    assert {
        (app, other) for app, other in used if app != other and depth[app] >= depth[other]
    } == set()


def test_a_remembered_macro_is_rendered_once_for_each_language():
    environment, renders, seen = engines["jinja2"].env, [], []
    title = environment.globals["cached_macro"](
        lambda: renders.append(1) or translation.gettext("Your hand")
    )
    for language in ("en", "es", "en", "es"):
        with translation.override(language):
            seen.append(title())
    assert (seen, len(renders)) == (["Your hand", "Tus cartas"] * 2, 2)
