"""The cookies that follow a player: settings, language, lessons and choices.

A visitor who has no row has only the cookies. Once there is a Player, its copy is the truth, and
a browser's counts only where the player has none.
"""

from collections.abc import Mapping

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest

from .identity import get_visitor
from .models import Player

LANGUAGE = settings.LANGUAGE_COOKIE_NAME
#: Words between full stops. Two of these join by having the words of both.
GROWING = ("lessons", "declined")
FOLLOWING = ("prefs", LANGUAGE, "play", "invite", *GROWING)
LONGEST = 600


def joined(winner: Mapping[str, str], other: Mapping[str, str]) -> dict[str, str]:
    both = {**other, **winner}
    for name in GROWING:
        if name in winner and name in other:
            words = ".".join(sorted({*winner[name].split("."), *other[name].split(".")} - {""}))
            both[name] = words if len(words) <= LONGEST else winner[name]
    return both


def follow(request: HttpRequest) -> None:
    """Makes `request.COOKIES` the player's, after taking in what only this browser had."""
    visitor = get_visitor(request)
    if visitor.was_signed_out:
        forget(request)
    if player := visitor.player:
        brought = _brought(request)
        if joined(player.kept, brought) != player.kept:
            _store(player, {}, brought)
        request.COOKIES.update(player.kept)


def keep(request: HttpRequest, name: str, value: str) -> None:
    visitor = get_visitor(request)
    request.COOKIES[name] = visitor.cookies[name] = value
    if visitor.player:
        _store(visitor.player, {name: value}, _brought(request))


def forget(request: HttpRequest) -> None:
    """For a browser that is now someone else. It goes on reading in its language."""
    for name in request.COOKIES.keys() & set(FOLLOWING) - {LANGUAGE}:
        del request.COOKIES[name]
        get_visitor(request).cookies[name] = None


def take_in(request: HttpRequest, language: str | None = None) -> None:
    """Before the player goes to another browser, which would guess its own language."""
    if player := get_visitor(request).player:
        _store(player, {}, ({LANGUAGE: language} if language else {}) | _brought(request))


def can_be_ours(cookie: str) -> bool:
    """Another program on this host may use the same name, for a value that no header can carry."""
    return bool(cookie) and cookie.isascii() and cookie.isprintable()


def _brought(request: HttpRequest) -> dict[str, str]:
    values = {name: request.COOKIES.get(name, "") for name in FOLLOWING}
    return {name: v for name, v in values.items() if len(v) <= LONGEST and can_be_ours(v)}


@transaction.atomic
def _store(player: Player, chosen: Mapping[str, str], brought: Mapping[str, str]) -> None:
    row = Player.objects.filter(id=player.id)
    for kept in row.select_for_update(no_key=True).values_list("kept", flat=True):
        player.kept = joined(chosen, joined(kept, brought))
        row.update(kept=player.kept)
