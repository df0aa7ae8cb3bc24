"""The pages for reading. They alone are indexed, and they also answer under /es/ and /en/."""

from collections.abc import Callable
from dataclasses import dataclass, field

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import path

from game.learn.course import ALL_LESSONS
from game.learn.views import lessons, rules

from .views import about, home


@dataclass(frozen=True, slots=True)
class Page:
    #: Without a language.
    path: str
    view: Callable[..., HttpResponse]
    arguments: dict[str, str] = field(default_factory=dict)

    def find_link(self, language: str) -> str:
        return f"/{language}{self.path}" if language else self.path


PAGES = [
    Page("/", home.home),
    Page("/rules/", rules.rules),
    Page("/learn/", lessons.index),
    *(Page(f"/learn/{slug}/", lessons.lesson, {"slug": slug}) for slug in ALL_LESSONS),
    Page("/bots/", rules.bots),
    Page("/about/", about.about),
]
_BY_PATH = {page.path: page for page in PAGES}
# A lesson and its first step are one page.
_BY_PATH |= {f"/learn/{slug}/1/": _BY_PATH[f"/learn/{slug}/"] for slug in ALL_LESSONS}

# For `i18n_patterns`. They have no names, so `reverse` never gives an address with a language.
urlpatterns = [path(page.path[1:], page.view, page.arguments) for page in PAGES]


def split_language(address: str) -> tuple[str, str]:
    """The language that a path begins with, or "", and the path without it."""
    for language, _name in settings.LANGUAGES:
        if address.startswith(f"/{language}/"):
            return language, address.removeprefix(f"/{language}")
    return "", address


def in_language(address: str, language: str) -> str:
    """The path under that language, if it is that of a page for reading."""
    return page.find_link(language) if (page := _BY_PATH.get(address)) else address


def indexed_page(request: HttpRequest) -> Page | None:
    return None if settings.FAMILY_ONLY else _BY_PATH.get(split_language(request.path)[1])
