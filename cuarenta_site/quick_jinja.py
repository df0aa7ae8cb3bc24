"""What makes a table cheap to render, since every move renders one for each seat.

Templates mean what they would in plain Jinja, which a test checks.
"""

import re
from collections.abc import Callable, Hashable, MutableMapping
from contextvars import ContextVar
from functools import lru_cache
from types import FunctionType
from typing import Any

from django.utils import translation
from jinja2 import Environment, Template, Undefined, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context
from markupsafe import Markup, escape

# Asking Django for the language costs more than most of the macros that depend on it.
_language: ContextVar[str] = ContextVar("language")
_has_markup = re.compile("[&<>'\"]").search


def remembered(render: Callable[..., Markup], most: int = 1024) -> Callable[..., Markup]:
    """For a macro whose output depends only on its arguments and on the language."""

    @lru_cache(most, typed=True)
    def rendered(language: str, *args: Hashable, **kwargs: Hashable) -> Markup:
        return render(*args, **kwargs)

    return lambda *args, **kwargs: rendered(_language.get(), *args, **kwargs)


def translate(message: str, /, **values: object) -> Markup:
    """Jinja's `_`, without its copy of the whole context for each call within a loop."""
    text = _translated(_language.get(), message)
    return text % values if "%" in text else text


@lru_cache(4096)
def _translated(language: str, message: str) -> Markup:
    return Markup(translation.gettext(message))


def escaped(value: Any) -> str:
    """As `markupsafe.escape`, for text that is only to be joined and so need not be Markup."""
    kind = type(value)
    if kind is Markup or (kind is str and not _has_markup(value)):
        return value  # type: ignore[no-any-return]
    # A plain Undefined is what an inline `if` without an `else` gives.
    return str(value) if kind is int or kind is Undefined else escape(value)


class _Compiler(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escaped as escape")


class _Context(Context):
    def call(self, called: Any, /, *args: Any, **kwargs: Any) -> Any:
        # A function that asks for the context is marked with an attribute.
        if type(called) is not FunctionType or called.__dict__:
            return super().call(called, *args, **kwargs)
        if kwargs:
            kwargs.pop("_loop_vars", None)
            kwargs.pop("_block_vars", None)
        return called(*args, **kwargs)


class _Template(Template):
    def render(self, *args: Any, **kwargs: Any) -> str:
        before = _language.set(translation.get_language() or "")
        try:
            return super().render(*args, **kwargs)
        finally:
            _language.reset(before)


class QuickEnvironment(Environment):
    code_generator_class, context_class, template_class = _Compiler, _Context, _Template

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own is a ChainMap, which every include and import walks in Python.
        return {**self.globals, **(d or {})}
