"""Finds the player who is making a request, from the signed keys in the browser's cookie.

The cookie lists a key for each player who has signed in on that browser, the current one last.
A visitor who is not a player yet has a key in a second cookie, which is safe to overwrite.
"""

import uuid
from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import blake2s

from django.http import HttpRequest
from django.utils.translation import get_language

from .models import Player
from .signing import looks_signed, signed, unsigned

#: Browsers already have the first under this name. It holds the keys of accounts too.
KEYS_COOKIE, VISITOR_COOKIE = "guest", "visitor"
#: Browsers of release 1.2 hold their earlier keys in these.
OLD_KEY_COOKIES = ("unverified", "aside")
MAX_KEYS = 20
#: The key in `Player.preferences` of the deck that a player has until they choose one.
FIRST_DECK = "first_deck"


@dataclass(slots=True)
class Identity:
    #: The signed keys, oldest first. One that cannot be verified or leads to nobody is kept,
    #: because the site may be running with the wrong secret key or the wrong database.
    keys: list[str]
    key: uuid.UUID = field(default_factory=uuid.uuid4)
    player: Player | None = None
    #: The key was made for this request, so the browser does not have it yet.
    is_new: bool = True
    #: The browser's last key has been signed out, or its player deleted, from elsewhere.
    was_signed_out: bool = False
    #: The browser has settings or lessons in the cookies of release 1.2 or earlier.
    has_old_cookies: bool = False
    sent_keys: list[str] = field(default_factory=list)
    #: Cookies for the response to set. An empty value deletes the cookie.
    cookies: dict[str, str] = field(default_factory=dict)

    @property
    def player_id(self) -> uuid.UUID:
        """A visitor's key is the id that their Player will get."""
        return self.player.id if self.player else self.key

    @property
    def preferences(self) -> dict[str, str]:
        """The player's, or those that a visitor would start with.

        Ecuador plays with J, Q and K. A browser that was here before keeps the deck that it saw.
        """
        if self.player:
            return dict(self.player.preferences)
        is_newcomer = not (self.keys or self.has_old_cookies)
        return {FIRST_DECK: "french"} if is_newcomer and get_language() == "es" else {}

    @property
    def has_unverified_key(self) -> bool:
        return not all(map(unsigned, self.keys))

    @property
    def form_tags(self) -> list[str]:
        """The accepted values of a form's `for_player` field. New forms carry the first."""
        nonces = [self.player.nonce, "visitor"] if self.player else ["visitor"]
        names = (f"{self.player_id} {nonce}" for nonce in nonces)
        return [blake2s(name.encode(), digest_size=8).hexdigest() for name in names]

    def use(self, key: uuid.UUID, player: Player) -> None:
        """Makes this the current key. The list keeps its first key and the newest ones."""
        if not self.keys or unsigned(self.keys[-1]) != key:
            self.forget(key)
            self.keys = [*self.keys[:1], *self.keys[1:][2 - MAX_KEYS :], signed(key)]
        self.key, self.player = key, player

    def forget(self, key: uuid.UUID) -> None:
        self.keys = [each for each in self.keys if unsigned(each) != key]

    def verified_keys(self) -> Iterator[uuid.UUID]:
        """Newest first."""
        return filter(None, map(unsigned, reversed(self.keys)))

    def previous(self) -> tuple[uuid.UUID, Player] | None:
        """The key and the player that signing out would go back to."""
        for key in self.verified_keys():
            player = Player.objects.by_key(key) if key != self.key else None
            if player and not player.is_signed_out and player != self.player:
                return key, player
        return None

    def load(self, visitor_key: uuid.UUID | None = None) -> None:
        """Picks the newest key that leads to a player, or else one that a visitor can use."""
        unused, keys = [], list(self.verified_keys())
        for key in dict.fromkeys(filter(None, [*keys, visitor_key])):
            player = Player.objects.by_key(key)
            if player is None:
                unused.append(key)
            elif player.is_signed_out:
                self.forget(key)
                self.was_signed_out |= key in keys[:1]
            else:
                self.use(key, player)
                self.is_new, self.was_signed_out = False, bool(keys) and key != keys[0]
                return
        self.key, self.player, self.is_new = [*unused, uuid.uuid4()][0], None, not unused


def read_keys(request: HttpRequest) -> list[str]:
    values = ".".join(request.COOKIES.get(name, "") for name in (*OLD_KEY_COOKIES, KEYS_COOKIE))
    return list(filter(looks_signed, values.split(".")))[-2 * MAX_KEYS :]


def browser_key(request: HttpRequest) -> uuid.UUID | None:
    """The browser's newest key, without asking the database whether it still works."""
    keys = [request.COOKIES.get(VISITOR_COOKIE, ""), *read_keys(request)]
    return next(filter(None, map(unsigned, reversed(keys))), None)


def get_identity(request: HttpRequest) -> Identity:
    """`request.identity`, which is loaded on first use."""
    if not hasattr(request, "identity"):
        keys = read_keys(request)
        identity = Identity(keys, sent_keys=keys)
        identity.load(unsigned(request.COOKIES.get(VISITOR_COOKIE, "")))
        request.identity = identity  # type: ignore[attr-defined]
    return request.identity  # type: ignore[attr-defined, no-any-return]


def loaded_identity(request: HttpRequest) -> Identity | None:
    """Never queries, so that error pages work while the database is down."""
    return getattr(request, "identity", None)


def get_player(request: HttpRequest) -> Player | None:
    return get_identity(request).player


def get_player_id(request: HttpRequest) -> uuid.UUID:
    return get_identity(request).player_id


def get_or_create_player(request: HttpRequest, name: str = "") -> Player:
    """A name, if given, is saved to fill in the player's next form."""
    identity = get_identity(request)
    player = identity.player
    if player is None:
        defaults = {"name": name, "preferences": identity.preferences}
        player, _ = Player.objects.get_or_create(id=identity.key, defaults=defaults)
        identity.use(identity.key, player)
    if name and player.name != name:
        player.name = name
        Player.objects.filter(id=player.id).update(name=name)
    return player
