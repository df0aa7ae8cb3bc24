"""What makes a table cheap to render, since every move renders one for each seat."""

from collections.abc import Callable, Hashable, MutableMapping
from functools import lru_cache
from typing import Any

from django.utils import translation
from jinja2 import Environment
from markupsafe import Markup


class QuickEnvironment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own is a ChainMap, which every include and import walks in Python.
        return {**self.globals, **(d or {})}


def remembered(render: Callable[..., Markup]) -> Callable[..., Markup]:
    """For a macro whose output depends only on its arguments and on the language."""

    @lru_cache(2048, typed=True)
    def rendered(language: str, *args: Hashable, **kwargs: Hashable) -> Markup:
        return render(*args, **kwargs)

    return lambda *args, **kwargs: rendered(translation.get_language(), *args, **kwargs)


def translate(message: str, /, **values: object) -> Markup:
    """Jinja's `_`, without its copy of the whole context for each call within a loop."""
    text = _translated(translation.get_language(), message)
    return text % values if "%" in text else text


@lru_cache(4096)
def _translated(language: str, message: str) -> Markup:
    return Markup(translation.gettext(message))
