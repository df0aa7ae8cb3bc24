"""Every form says whom it was rendered for, and is refused if it is sent as anyone else.

Otherwise a page that was left open could delete or publish the data of the phone's next user.
"""

from collections.abc import Callable
from typing import TypeVar

from django.http import HttpRequest, HttpResponseBase
from django.middleware.csrf import get_token
from django.utils.html import format_html
from django.utils.safestring import SafeString

from .identity import loaded_identity

View = TypeVar("View", bound=Callable[..., HttpResponseBase])

FIELD = "for_player"


def hidden_inputs(request: HttpRequest, csrf_token: str = "") -> SafeString:
    """What every POST form carries. Templates have it as `csrf_input`."""
    identity = loaded_identity(request)
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="{}" value="{}">',
        csrf_token or get_token(request),
        FIELD,
        identity.form_tags[0] if identity else "",
    )


def for_any_player(view: View) -> View:
    """Marks a view that does not act as the current player, such as the sign-in form."""
    view.for_any_player = True  # type: ignore[attr-defined]
    return view


def is_stale(request: HttpRequest, view: object) -> bool:
    identity = loaded_identity(request)
    if request.method != "POST" or identity is None or hasattr(view, "for_any_player"):
        return False
    if tag := request.POST.get(FIELD):
        return tag not in identity.form_tags
    # A program may leave the field out, but must not act as the browser's previous player.
    return identity.was_signed_out and identity.player is not None
