"""Headers that every page gets."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]

POLICY = "default-src 'self'; base-uri 'self'; form-action 'self'; frame-ancestors 'self'"


def page_headers(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        # Pages hold one visitor's cards, and the back button must never show an old table.
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware
