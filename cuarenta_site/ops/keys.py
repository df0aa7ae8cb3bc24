"""Checks that the secret key is the one that signed the cookies of this database's players."""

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


def accepted() -> list[str]:
    """The key that signs, then the older keys that are still accepted."""
    return [*settings.KEYS[:1], *settings.SECRET_KEY_FALLBACKS]


def require_own() -> None:
    """Raises CommandError if the players of this database would not be recognised."""
    if not settings.KEYS and settings.KEY_FILE.exists():
        raise CommandError(f"{settings.KEY_FILE} is empty: {_REMEDY}.")
    if not player_count():
        return
    if settings.KEY_IS_NEW:
        # The settings made a new key, because they cannot see that the database has players.
        settings.KEY_FILE.unlink()
    if settings.KEY_IS_NEW or not settings.KEYS:
        raise CommandError(
            f"{settings.KEY_FILE} is missing, and the players in this database cannot be "
            f"recognised without it: {_REMEDY}."
        )
    if not matches_database(*accepted()):
        if settings.KEY_IS_GIVEN:
            raise CommandError(
                "CUARENTA_SECRET_KEY is not the key that this database's players were given: "
                f"add that one to CUARENTA_OLD_SECRET_KEYS, {_REMEDY}."
            )
        raise CommandError(
            f"{settings.KEY_FILE} is not the key that this database's players were given: "
            f"{_REMEDY}."
        )


def matches_database(*keys: str) -> bool:
    """True if the site last started with one of these keys, or did not record its key."""
    marks = set(KeyMark.objects.values_list("digest", flat=True)) if _has_table(KeyMark) else set()
    return not marks or not marks.isdisjoint(map(digest, keys))


def current() -> str:
    """The key that signs. It is made now if there is none."""
    if settings.KEYS:
        return settings.KEYS[0]
    key_files.make(settings.KEY_FILE)
    return key_files.read(settings.KEY_FILE)[0]


def mark(key: str) -> None:
    """Records that this key is the database's own."""
    KeyMark.objects.update_or_create(pk=1, defaults={"digest": digest(key)})


def player_count() -> int:
    return Player.objects.count() if _has_table(Player) else 0


def _has_table(model: type[Player | KeyMark]) -> bool:
    """False if the migration that adds the table has not been applied yet."""
    return model._meta.db_table in connection.introspection.table_names()


def digest(key: str) -> str:
    return salted_hmac("key mark", "", secret=key, algorithm="sha256").hexdigest()
