"""What every template can use."""

from functools import lru_cache
from typing import Any

from django.conf import settings
from django.contrib.messages import get_messages
from django.http import HttpRequest
from django.templatetags.static import static
from django.utils import formats, translation
from jinja2 import Environment, StrictUndefined

from game.bots.levels import LEVELS
from game.players.decks import DECKS
from game.players.links import url
from game.players.preferences import preferences_of
from game.tables import rule_words
from game.tables.codes import spoken
from game.tables.hands import by_rank
from game.tables.sayings import GLOSSES, SAYINGS

from .quick_jinja import QuickEnvironment, remembered, translate


def environment(**options: Any) -> Environment:
    options["undefined"] = StrictUndefined
    env = QuickEnvironment(
        **options,
        # A plain dict, which needs no lock.
        cache_size=-1,
        extensions=["jinja2.ext.i18n"],
        trim_blocks=True,
        lstrip_blocks=True,
    )
    env.policies["ext.i18n.trimmed"] = True
    env.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    env.filters["date"] = formats.date_format
    env.globals |= {
        "_": translate,
        "remembered": remembered,
        "url": url,
        "static": lru_cache(static),
        "language": translation.get_language,
        "LANGUAGES": settings.LANGUAGES,
        "DECKS": DECKS,
        "LEVELS": LEVELS,
        "SAYINGS": SAYINGS,
        "GLOSSES": GLOSSES,
        "by_rank": by_rank,
        "rule_words": rule_words,
        "spoken": spoken,
    }
    return env


def visitor(request: HttpRequest) -> dict[str, Any]:
    preferences = preferences_of(request.COOKIES)
    return {
        "prefs": preferences,
        "deck": DECKS[preferences.deck],
        "messages": get_messages(request),
    }
