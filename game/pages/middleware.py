"""Keeps a visit in the language of the URL at which it began, such as /es/."""

from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpResponse
from django.utils import translation

from game.players.identity import loaded_identity
from game.web.types import Request

from .indexed_pages import split_language

View = Callable[[Request], HttpResponse]


def language_from_url(get_response: View) -> View:
    def middleware(request: Request) -> HttpResponse:
        # A partial uses its page's language, whatever the player has chosen.
        if request.htmx and (language := _language_of(request.htmx.current_url or "")):
            translation.activate(language)
        response = get_response(request)
        language = split_language(request.path)[0]
        # Someone who found /es/ goes on in Spanish, unless they have chosen a language.
        if (
            language
            and response.status_code == 200
            and settings.LANGUAGE_COOKIE_NAME not in request.COOKIES
            and language != translation.get_language_from_request(request)
            and (identity := loaded_identity(request))
        ):
            identity.cookies[settings.LANGUAGE_COOKIE_NAME] = language
        return response

    return middleware


def _language_of(url: str) -> str:
    try:
        return split_language(urlsplit(url).path)[0]
    except ValueError:
        return ""
