"""Who is asking. A browser has a key in a signed cookie, and the key leads to a player."""

import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from game.web.exceptions import Refusal

from .models import Player
from .signing import is_unverified, signed, unsigned

COOKIE = "guest"
#: The guests that this browser was before it became someone else, the latest last.
ASIDE = "aside"
#: Cookies that the secret key of the moment could not verify, in case theirs comes back.
UNVERIFIED = "unverified"
MOST_ASIDE = 20
_VISITOR = "cuarenta.visitor"

# Raw, because every request makes it, and the ORM takes longer to build it than to run it.
_WHOSE_KEY = """
    SELECT player.*, device.ended, device.seen_on, device.key IS NOT NULL AS is_listed
    FROM (SELECT 1) AS one
    LEFT JOIN players_device AS device ON device.key = %s
    JOIN players_player AS player ON player.id = COALESCE(device.player_id, %s)
"""


@dataclass(slots=True)
class Visitor:
    key: uuid.UUID
    player: Player | None = None
    #: The browser came without a key, or with one that has been signed out.
    is_new: bool = False
    was_signed_out: bool = False
    #: It came with a key that could not be verified.
    was_unverified: bool = False
    #: Whether it has a Device, and the day that this last noted.
    is_listed: bool = False
    seen_on: date | None = None
    #: The cookies that the response is to set or, for None, delete.
    cookies: dict[str, str | None] = field(default_factory=dict)

    @property
    def id(self) -> uuid.UUID:
        return self.player.id if self.player else self.key


def key_in(cookies: Mapping[str, str]) -> uuid.UUID | None:
    return unsigned(cookies.get(COOKIE, ""))


def keys_aside(cookies: Mapping[str, str]) -> list[uuid.UUID]:
    return [key for key in map(unsigned, _listed(cookies, ASIDE)) if key]


def _listed(cookies: Mapping[str, str], name: str) -> list[str]:
    return cookies[name].split(".")[-MOST_ASIDE:] if cookies.get(name) else []


def bearer_of(key: uuid.UUID) -> Visitor | None:
    """None if the key has been signed out."""
    for player in Player.objects.raw(_WHOSE_KEY, [key.hex, key.hex]):
        extra = vars(player)
        if extra["ended"] or player.leaving:
            return None
        return Visitor(key, player, is_listed=bool(extra["is_listed"]), seen_on=extra["seen_on"])
    return Visitor(key)


def get_visitor(request: HttpRequest) -> Visitor:
    """Read once for each request."""
    if _VISITOR not in request.META:
        key = key_in(request.COOKIES)
        known = bearer_of(key) if key else None
        sorted_out = _sort_out(request.COOKIES, has_player=bool(known and known.player))
        # A key that came after a guest was set aside has no player only if that was deleted.
        if known and (known.player or ASIDE not in request.COOKIES):
            request.META[_VISITOR] = known
        else:
            visitor = step_back(request)
            is_back = known is not None and ASIDE in sorted_out
            visitor.is_new, visitor.was_signed_out = True, key is not None and not is_back
            was_lost = is_unverified(request.COOKIES.get(COOKIE, ""))
            visitor.was_unverified = was_lost and visitor.player is None
        request.META[_VISITOR].cookies = sorted_out | request.META[_VISITOR].cookies
    found: Visitor = request.META[_VISITOR]
    return found


def _sort_out(cookies: dict[str, str], has_player: bool) -> dict[str, str | None]:
    """Keeps what cannot be verified, and sets aside what now can again. Returns what it changed."""
    before, aside = _listed(cookies, UNVERIFIED), _listed(cookies, ASIDE)
    every = dict.fromkeys([*before, *aside, cookies.get(COOKIE, "")])
    unverified = list(filter(is_unverified, every))
    if unverified == before and not any(map(is_unverified, aside)):
        return {}
    # If there are too many, the first is the one from before the trouble.
    changed = {UNVERIFIED: ".".join(unverified[:1] + unverified[1:][1 - MOST_ASIDE :]) or None}
    back = [key for key in map(unsigned, before) if key]
    if has_player:
        # Signing out must not step back into an account, which has its password anyway.
        back = [key for key in back if not _has_account(key)]
    if back or any(map(is_unverified, aside)):
        changed[ASIDE] = ".".join(map(signed, keys_aside(cookies) + back)) or None
        cookies.pop(ASIDE, None)
        if value := changed[ASIDE]:
            cookies[ASIDE] = value
    return changed


def _has_account(key: uuid.UUID) -> bool:
    bearer = bearer_of(key)
    return bool(bearer and bearer.player and bearer.player.has_account)


def was_unverified(request: HttpRequest) -> bool:
    return _VISITOR in request.META and request.META[_VISITOR].was_unverified


def was_signed_out(request: HttpRequest) -> bool:
    """Whether this request came with a key that had been ended. It reads no row."""
    return _VISITOR in request.META and request.META[_VISITOR].was_signed_out


def is_a_player(request: HttpRequest) -> bool:
    """As far as this request has found out. It reads no row."""
    return _VISITOR in request.META and request.META[_VISITOR].player is not None


def get_player_id(request: HttpRequest) -> uuid.UUID:
    """The id of the visitor's Player, which they may not have yet."""
    return get_visitor(request).id


def get_player(request: HttpRequest) -> Player | None:
    return get_visitor(request).player


def become(request: HttpRequest, visitor: Visitor, aside: list[uuid.UUID]) -> Visitor:
    """From now on this browser has that visitor's key, and those others aside."""
    visitor.cookies[COOKIE] = signed(visitor.key)
    if aside or ASIDE in request.COOKIES:
        visitor.cookies[ASIDE] = ".".join(map(signed, aside)) or None
    request.META[_VISITOR] = visitor
    return visitor


def step_back(request: HttpRequest) -> Visitor:
    """The browser is again the guest that it last set aside, or else a fresh one."""
    aside = keys_aside(request.COOKIES)
    while aside:
        if earlier := bearer_of(aside.pop()):
            return become(request, earlier, aside)
    return become(request, Visitor(uuid.uuid4()), [])


def get_or_create_player(request: HttpRequest, name: str = "") -> Player:
    """The visitor's Player, made if need be. A name, if given, is offered again next time."""
    visitor = get_visitor(request)
    if visitor.player is None:
        visitor.player = Player.objects.get_or_create(id=visitor.key, defaults={"name": name})[0]
    if name and visitor.player.name != name:
        visitor.player.name = name
        Player.objects.filter(id=visitor.id).update(name=name)
    return visitor.player


def lock_players(*players: uuid.UUID) -> None:
    """Until this transaction ends, they cannot be merged or deleted. Take it before other locks.

    Whatever adds a row that points at a player calls it first.
    """
    assert not transaction.get_autocommit()
    staying = Player.objects.filter(id__in=players, leaving=False).order_by("id")
    if len(staying.select_for_update(no_key=True).values_list("id")) < len(set(players)):
        raise Refusal(_("This player has just been deleted, or joined to another. Reload."), 409)
