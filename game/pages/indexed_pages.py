"""The only pages that search engines may index. They also answer under /es/ and /en/."""

from collections.abc import Callable
from dataclasses import dataclass, field

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import path

from game.learn.course import ALL_LESSONS
from game.learn.views import lessons, rules

from .views import about, home


@dataclass(frozen=True, slots=True)
class IndexedPage:
    #: Without a language.
    path: str
    view: Callable[..., HttpResponse]
    arguments: dict[str, str] = field(default_factory=dict)

    def path_in(self, language: str) -> str:
        return f"/{language}{self.path}" if language else self.path


PAGES = [
    IndexedPage("/", home.home),
    IndexedPage("/rules/", rules.rules),
    IndexedPage("/learn/", lessons.index),
    *(IndexedPage(f"/learn/{slug}/", lessons.lesson, {"slug": slug}) for slug in ALL_LESSONS),
    IndexedPage("/bots/", rules.bots),
    IndexedPage("/about/", about.about),
]
_BY_PATH = {page.path: page for page in PAGES}
# A lesson and its first step are one page.
_BY_PATH |= {f"/learn/{slug}/1/": _BY_PATH[f"/learn/{slug}/"] for slug in ALL_LESSONS}

# For `i18n_patterns`. They have no names, so `reverse` never gives a URL with a language.
urlpatterns = [path(page.path[1:], page.view, page.arguments) for page in PAGES]


def split_language(url: str) -> tuple[str, str]:
    """The language that a path begins with, or "", and the path without it."""
    for language, _name in settings.LANGUAGES:
        if url.startswith(f"/{language}/"):
            return language, url.removeprefix(f"/{language}")
    return "", url


def in_language(url: str, language: str) -> str:
    """The path under that language, if it is that of an indexed page."""
    return page.path_in(language) if (page := _BY_PATH.get(url)) else url


def indexed_page(request: HttpRequest) -> IndexedPage | None:
    return None if settings.FAMILY_ONLY else _BY_PATH.get(split_language(request.path)[1])
