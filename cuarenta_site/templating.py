"""The Jinja environment: the globals, filters and context that every template has."""

import operator
from collections.abc import Callable, Hashable
from functools import cache, lru_cache, partial
from typing import Any

from django.conf import settings
from django.contrib.messages import get_messages
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.templatetags.static import static
from django.utils import formats, timezone, translation
from django.utils.functional import lazy
from django.utils.safestring import SafeString
from django.utils.timesince import timesince
from django_htmx.jinja import htmx_script
from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from game.bots.levels import LEVELS
from game.daily.results import RESIGNED
from game.notifications.push.subscriptions import has_declined
from game.pages import indexed_pages, navigation
from game.players.identity import loaded_identity
from game.players.portraits import PORTRAITS
from game.players.preferences import get_preferences
from game.players.stale_forms import hidden_inputs
from game.tables.codes import format_code
from game.tables.prefetch import table_file_urls
from game.tables.scenes.hands import by_rank
from game.tables.scenes.template_slots import SLOTS
from game.web.compression import PRIVATE
from game.web.links import LANGUAGE_PARAMETER, in_my_language, is_local, shareable, url
from game.words import options
from game.words.decks import DECKS
from game.words.glossary import glossary
from game.words.sayings import GLOSSES, SAYINGS


def environment(**given: Any) -> Environment:
    given["undefined"] = StrictUndefined
    env = Environment(**given, extensions=["jinja2.ext.i18n"], trim_blocks=True, lstrip_blocks=True)
    env.policies["ext.i18n.trimmed"] = True
    env.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    env.filters["date"] = formats.date_format
    env.filters["local"] = timezone.localtime
    env.filters["timesince"] = partial(timesince, depth=1)
    env.globals |= {
        "cached_macro": cached_macro,
        "url": url,
        "shareable": shareable,
        "is_local": is_local,
        "is_family_only": lambda: settings.FAMILY_ONLY,
        "in_my_language": in_my_language,
        "as_shared": as_shared,
        "origin_of": origin_of,
        "indexed_page": indexed_pages.indexed_page,
        "split_language": indexed_pages.split_language,
        "NAV_LINKS": navigation.LINKS,
        "current_nav_link": navigation.current_link,
        "nav_links_with_news": navigation.links_with_news,
        "has_declined_push": has_declined,
        "static": lru_cache(static),
        "htmx_script": htmx_script,
        "table_file_urls": table_file_urls,
        "language": translation.get_language,
        "LANGUAGES": settings.LANGUAGES,
        "RESIGNED": RESIGNED,
        "DECKS": DECKS,
        "LEVELS": LEVELS,
        "SAYINGS": SAYINGS,
        "GLOSSES": GLOSSES,
        "SLOTS": SLOTS,
        "PRIVATE": Markup(PRIVATE),
        "PORTRAITS": PORTRAITS,
        "glossary": glossary,
        "by_rank": by_rank,
        "rule_words": options,
        "format_code": format_code,
    }
    return env


def cached_macro(macro: Callable[..., Markup], most: int = 1024) -> Callable[..., Markup]:
    """Caches a macro's output. It must depend only on the arguments and the language."""

    @lru_cache(most, typed=True)
    def rendered(language: str, *args: Hashable, **kwargs: Hashable) -> Markup:
        return macro(*args, **kwargs)

    return lambda *args, **kwargs: rendered(translation.get_language(), *args, **kwargs)


def as_shared(request: HttpRequest, stored: str, caller: Callable[[], str]) -> str:
    """Renders a link's preview in the language of whoever shared it, if that is known."""
    wanted = request.GET.get(LANGUAGE_PARAMETER, "")[:2], stored, translation.get_language()
    with translation.override(next(each for each in wanted if each in dict(settings.LANGUAGES))):
        return caller()


def origin_of(request: HttpRequest) -> str:
    """The site's origin, or "" on the error page for a wrong host."""
    try:
        return shareable(request, "")
    except DisallowedHost:
        return ""


def _url_in(language: str, name: str, *args: object) -> str:
    return indexed_pages.in_language(url(name, *args), language)


_lazy_token, _lazy_input = lazy(operator.call, str), lazy(operator.call, SafeString)


def csrf(request: HttpRequest) -> dict[str, Any]:
    """One CSRF token for all the forms of a page. Making one for each form is slow."""
    token = cache(partial(get_token, request))
    return {
        "csrf_token": _lazy_token(token),
        "csrf_input": _lazy_input(lambda: hidden_inputs(request, token())),
    }


def visitor(request: HttpRequest) -> dict[str, Any]:
    preferences, identity = get_preferences(request), loaded_identity(request)
    language = indexed_pages.split_language(request.path)[0]
    return {
        # From a page under /es/, links lead to the other pages under /es/.
        "url": partial(_url_in, language) if language else url,
        "SENDS_MAIL": settings.SENDS_MAIL,
        "identity": identity,
        "is_a_player": bool(identity and identity.player),
        "prefs": preferences,
        "deck": DECKS[preferences.deck],
        "messages": get_messages(request),
    }
