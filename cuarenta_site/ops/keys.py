"""The secret key signs the cookie that is a player, so a database is served only with its own."""

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils.crypto import salted_hmac

from game.players.models import Player

from ..settings import key_files
from .models import KeyMark

_REMEDY = (
    "put the right key back, run `cuarenta restore` on a backup, or, if it is gone for good, "
    "run `cuarenta rotatekey --lost`"
)


def held() -> list[str]:
    """The one that signs, then those that are still accepted."""
    return [*settings.KEYS[:1], *settings.SECRET_KEY_FALLBACKS]


def require_own() -> None:
    """Raises CommandError if the players of this database would not be recognised."""
    if not settings.KEYS and settings.KEY_FILE.exists():
        raise CommandError(f"{settings.KEY_FILE} is empty: {_REMEDY}.")
    if not players():
        return
    if settings.KEY_IS_NEW:
        # The settings made it before they could know of these players.
        settings.KEY_FILE.unlink()
    if settings.KEY_IS_NEW or not settings.KEYS:
        raise CommandError(
            f"{settings.KEY_FILE} is missing, and the players in this database cannot be "
            f"recognised without it: {_REMEDY}."
        )
    if not may_be_own(*held()):
        if settings.KEY_IS_GIVEN:
            raise CommandError(
                "CUARENTA_SECRET_KEY is not the key that this database's players were given: "
                f"add that one to CUARENTA_OLD_SECRET_KEYS, {_REMEDY}."
            )
        raise CommandError(
            f"{settings.KEY_FILE} is not the key that this database's players were given: "
            f"{_REMEDY}."
        )


def may_be_own(*keys: str) -> bool:
    """Whether the site last started with one of these. An earlier release did not note it."""
    marks = set(KeyMark.objects.values_list("digest", flat=True)) if _exists(KeyMark) else set()
    return not marks or not marks.isdisjoint(map(_digest, keys))


def in_use() -> str:
    """It is made now, if the database had come first."""
    if settings.KEYS:
        return settings.KEYS[0]
    key_files.make(settings.KEY_FILE)
    return key_files.read(settings.KEY_FILE)[0]


def mark(key: str) -> None:
    KeyMark.objects.update_or_create(pk=1, defaults={"digest": _digest(key)})


def players() -> int:
    return Player.objects.count() if _exists(Player) else 0


def _exists(model: type[Player | KeyMark]) -> bool:
    """The database may be yet to be migrated."""
    return model._meta.db_table in connection.introspection.table_names()


def _digest(key: str) -> str:
    return salted_hmac("key mark", "", secret=key, algorithm="sha256").hexdigest()
