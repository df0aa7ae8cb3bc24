"""Who is asking. A browser has a key in a signed cookie, and the key leads to a player."""

import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache

from django.core.signing import BadSignature, Signer
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from game.web.refusals import Refusal

from .models import Player

COOKIE = "guest"
#: The guests that this browser was before it became someone else, the latest last.
ASIDE = "aside"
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
    #: Whether it has a Device, and the day that this last noted.
    is_listed: bool = False
    seen_on: date | None = None
    #: The cookies that the response is to set or, for None, delete.
    cookies: dict[str, str | None] = field(default_factory=dict)

    @property
    def id(self) -> uuid.UUID:
        return self.player.id if self.player else self.key


def signed(key: uuid.UUID) -> str:
    return Signer(salt=COOKIE).sign(key.hex)


@lru_cache(4096)
def _unsigned(cookie: str) -> uuid.UUID | None:
    try:
        return uuid.UUID(Signer(salt=COOKIE).unsign(cookie))
    except (BadSignature, ValueError):
        return None


def key_in(cookies: Mapping[str, str]) -> uuid.UUID | None:
    return _unsigned(cookies.get(COOKIE, "")[:100])


def keys_aside(cookies: Mapping[str, str]) -> list[uuid.UUID]:
    found = (_unsigned(each[:100]) for each in cookies.get(ASIDE, "").split(".")[-MOST_ASIDE:])
    return [key for key in found if key]


def bearer_of(key: uuid.UUID) -> Visitor | None:
    """None if the key has been signed out."""
    for player in Player.objects.raw(_WHOSE_KEY, [key.hex, key.hex]):
        extra = vars(player)
        if extra["ended"] or player.leaving:
            return None
        return Visitor(key, player, is_listed=bool(extra["is_listed"]), seen_on=extra["seen_on"])
    return Visitor(key)


def visitor_of(request: HttpRequest) -> Visitor:
    """Read once for each request."""
    if _VISITOR not in request.META:
        key = key_in(request.COOKIES)
        known = key and bearer_of(key)
        # A key that came after a guest was set aside has no player only if that was deleted.
        if known and (known.player or ASIDE not in request.COOKIES):
            request.META[_VISITOR] = known
        else:
            visitor = step_back(request)
            visitor.is_new, visitor.was_signed_out = True, key is not None
    found: Visitor = request.META[_VISITOR]
    return found


def was_signed_out(request: HttpRequest) -> bool:
    """Whether this request came with a key that had been ended. It reads no row."""
    return _VISITOR in request.META and request.META[_VISITOR].was_signed_out


def guest_id(request: HttpRequest) -> uuid.UUID:
    """The id of the visitor's Player, which they may not have yet."""
    return visitor_of(request).id


def player_of(request: HttpRequest) -> Player | None:
    return visitor_of(request).player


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


def enrol(request: HttpRequest, name: str = "") -> Player:
    """The visitor's Player, made if need be. A name, if given, is offered again next time."""
    visitor = visitor_of(request)
    if visitor.player is None:
        visitor.player = Player.objects.get_or_create(id=visitor.key, defaults={"name": name})[0]
    if name and visitor.player.name != name:
        visitor.player.name = name
        Player.objects.filter(id=visitor.id).update(name=name)
    return visitor.player


def hold(*players: uuid.UUID) -> None:
    """Until this transaction ends, they cannot be merged or deleted. Take it before other locks.

    Whatever adds a row that points at a player calls it first.
    """
    assert transaction.get_connection().in_atomic_block
    staying = Player.objects.filter(id__in=players, leaving=False).order_by("id")
    if len(staying.select_for_update(no_key=True).values_list("id")) < len(set(players)):
        raise Refusal(_("This player has just been deleted, or joined to another. Reload."), 409)
