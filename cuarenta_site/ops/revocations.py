"""Keeps a restore from bringing back access or data that was taken away after the backup.

Signals note each deletion and each replaced secret as a `Revocation`. Comparing the two databases
would not be safe: a player who is missing from the replaced one may only be newer than it.
`collect` reads the database that is about to be replaced, and `apply` changes the backup's copy.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any
from uuid import UUID

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Model
from django.db.models.signals import pre_delete, pre_save

from game.accounts.models import Account
from game.circles import services
from game.circles.models import Circle, Member, new_circle_code
from game.notifications.models import PushMessage, PushSubscription
from game.players import devices, erasure
from game.players.models import Block, Device, Player, Transfer
from game.tournaments.models import Entrant, Organiser, Tournament, new_key
from game.tournaments.services.tournaments import organiser_removed

from . import keys
from .models import Revocation

PLAYER, DEVICE, SECRET_KEY = "player", "device", "secret key"

#: The fields that identify a row in any backup. An integer key is used again after a restore.
LOOKUP_FIELDS: dict[Any, list[str]] = {
    User: ["date_joined"],
    Account: ["player_id"],
    Circle: ["created_at"],
    Member: ["joined_at"],
    Tournament: ["code"],
    Entrant: ["tournament__code", "number"],
    Organiser: ["tournament__code", "player_id"],
    PushSubscription: ["id"],
}
#: The fields that give access. Each has a function that gives a safe value (`str` gives "" and
#: `bool` gives False), for when the latest value is not known.
ACCESS_FIELDS: dict[Any, dict[str, Callable[[], Any]]] = {
    User: {
        "password": lambda: make_password(None),
        "email": str,
        "is_active": bool,
        "is_staff": bool,
        "is_superuser": bool,
    },
    Account: {"recovery": str},
    Circle: {"code": new_circle_code},
    Tournament: {"organiser_key": new_key},
    Entrant: {"key": new_key},
}
_FIELD_OF_KIND = {
    f"{model.__name__}.{field}": (model, field)
    for model, fields in ACCESS_FIELDS.items()
    for field in fields
}


def connect_signals() -> None:
    erasure.player_erased.connect(_note_erasure)
    organiser_removed.connect(_note_deletion)
    for model in ACCESS_FIELDS:
        pre_save.connect(_note_changes, sender=model)
    for model in (User, Member, PushSubscription):
        pre_delete.connect(_note_deletion, sender=model)


def note_forgotten_keys(forgotten: Iterable[str]) -> None:
    for key in forgotten:
        Revocation.objects.create(kind=SECRET_KEY, lookup={"digest": keys.digest(key)})


def is_forgotten_key(key: str) -> bool:
    return Revocation.objects.filter(kind=SECRET_KEY, lookup__digest=keys.digest(key)).exists()


def _note_erasure(player: UUID, **kwargs: Any) -> None:
    # The keys include the ids of the players who were merged into this one.
    for key in Device.objects.filter(player=player).values_list("key", flat=True):
        Revocation.objects.create(kind=PLAYER, lookup={"id": str(key)})


def _note_changes(sender: Any, instance: Model, update_fields: Any, **kwargs: Any) -> None:
    fields = [name for name in ACCESS_FIELDS[sender] if not update_fields or name in update_fields]
    if instance.pk is None or not fields:
        return
    for stored in sender.objects.filter(pk=instance.pk).values(*fields):
        for name in fields:
            if stored[name] != getattr(instance, name):
                _note(f"{sender.__name__}.{name}", sender, instance)


def _note_deletion(sender: Any, instance: Model, **kwargs: Any) -> None:
    _note(sender.__name__, sender, instance)


def _note(kind: str, model: Any, instance: Model) -> None:
    for row in model.objects.filter(pk=instance.pk).values(*LOOKUP_FIELDS[model]):
        Revocation.objects.create(kind=kind, lookup={name: str(row[name]) for name in row})


def collect() -> dict[str, Any]:
    """Reads all that `apply` needs from the database that is about to be replaced."""
    notes: list[dict[str, Any]] = list(map(dict, Revocation.objects.values()))
    for note in notes:
        if note["kind"] in _FIELD_OF_KIND:
            model, field = _FIELD_OF_KIND[note["kind"]]
            note["value"] = (
                model.objects.filter(**note["lookup"]).values_list(field, flat=True).first()
            )
    rows = User.objects.filter(account__isnull=False).values()
    users = {user.pop("id"): user for user in map(dict, rows)}
    return {
        "notes": notes,
        "devices": list(Device.objects.values()),
        "accounts": [
            (account, users[user])
            for account in map(dict, Account.objects.values())
            if (user := account.pop("user_id")) in users
        ],
        "leaving": list(Player.objects.filter(leaving=True).values_list("id", flat=True)),
        "barred": list(Player.objects.filter(barred=True).values_list("id", flat=True)),
        "blocks": list(Block.objects.values("player_id", "other_id", "name")),
        "removed": list(Member.objects.filter(removed=True).values_list("joined_at", flat=True)),
        "subscriptions": list(PushSubscription.objects.values()),
    }


@transaction.atomic
def apply(replaced: dict[str, Any] | None) -> dict[str, int]:
    """Applies what `collect` returned, if anything. Returns how many changes of each kind."""
    # Both are short-lived, and may have been used or ended since.
    Transfer.objects.all().delete()
    Session.objects.all().delete()
    # These may have been sent since.
    PushMessage.objects.update(due_at=None)
    if replaced is None:
        return {}
    counts: Counter[str] = Counter()
    known = {str(pk) for pk in Revocation.objects.values_list("pk", flat=True)}
    # The backup already has the effect of the notes that it holds.
    notes = [note for note in replaced["notes"] if note["id"] not in known]
    # The notes are kept, because another backup may be restored over this one.
    Revocation.objects.bulk_create(
        Revocation(id=note["id"], kind=note["kind"], lookup=note["lookup"]) for note in notes
    )
    erased = [note["lookup"]["id"] for note in notes if note["kind"] == PLAYER]
    counts["deleted players"] = sum(map(_erase, {*erased, *replaced["leaving"]}))
    for note in notes:
        if note["kind"] in _FIELD_OF_KIND:
            counts["changed passwords, codes and links"] += _replace_value(note)
        elif note["kind"] == User.__name__:
            counts["deleted accounts"] += bool(User.objects.filter(**note["lookup"]).delete()[0])
        elif note["kind"] == Organiser.__name__:
            counts["removed organisers"] += Organiser.objects.filter(**note["lookup"]).delete()[0]
        elif note["kind"] == PushSubscription.__name__:
            deleted = PushSubscription.objects.filter(**note["lookup"]).delete()[0]
            counts["ended push subscriptions"] += bool(deleted)
        elif note["kind"] == Member.__name__:
            for member in Member.objects.filter(**note["lookup"]):
                services.leave(member.circle, member.player_id)
                counts["ended memberships"] += 1

    players = {str(pk) for pk in Player.objects.values_list("pk", flat=True)}
    _copy_newer_devices_and_accounts(replaced, players)
    _update_subscriptions(replaced["subscriptions"])
    signed_out = {note["lookup"]["key"] for note in notes if note["kind"] == DEVICE}
    newly_signed_out = {device["key"] for device in replaced["devices"] if device["ended"]}
    noted = {note["lookup"]["key"] for note in replaced["notes"] if note["kind"] == DEVICE}
    Revocation.objects.bulk_create(
        Revocation(kind=DEVICE, lookup={"key": key}) for key in newly_signed_out - noted
    )
    for key in signed_out | newly_signed_out:
        counts["signed-out devices"] += _sign_out(key, players)

    for player in replaced["barred"]:
        counts["bars"] += Player.objects.filter(id=player, barred=False).update(barred=True)
    for block in replaced["blocks"]:
        if {block["player_id"], block["other_id"]} <= players:
            name = block.pop("name")
            counts["blocks"] += Block.objects.get_or_create(**block, defaults={"name": name})[1]
    for joined_at in replaced["removed"]:
        members = Member.objects.filter(joined_at=joined_at, removed=False)
        counts["ended memberships"] += members.update(removed=True)
    return +counts


def _erase(player: str) -> bool:
    if exists := Player.objects.filter(id=player).exists():
        erasure.erase(UUID(player))
        while not erasure.take_step(UUID(player)):
            pass
    return exists


def _replace_value(note: dict[str, Any]) -> int:
    model, field = _FIELD_OF_KIND[note["kind"]]
    value = ACCESS_FIELDS[model][field]() if note["value"] is None else note["value"]
    rows = model.objects.filter(**note["lookup"]).exclude(**{field: value})
    if model is Circle:
        for circle in rows:
            circle.former_links.get_or_create(code=circle.code)
    return int(rows.update(**{field: value}))


def _copy_newer_devices_and_accounts(replaced: dict[str, Any], players: set[str]) -> None:
    """Adds newer devices and accounts, or a player whose old device is signed out would be lost."""
    listed = {str(key) for key in Device.objects.values_list("key", flat=True)}
    Device.objects.bulk_create(
        Device(**device)
        for device in replaced["devices"]
        if device["key"] not in listed and device["player_id"] in players and not device["ended"]
        # A player who has since been merged into another is separate again, with their own key.
        if device["key"] == device["player_id"] or device["key"] not in players
    )
    without_account = players - {str(pk) for pk in Account.objects.values_list("pk", flat=True)}
    for account, user in replaced["accounts"]:
        is_missing = account["player_id"] in without_account
        if is_missing and not User.objects.filter(username=user["username"]).exists():
            Account.objects.create(user=User.objects.create(**user), **account)


def _update_subscriptions(latest: list[dict[str, Any]]) -> None:
    """Since the backup, a browser may have got a new endpoint or key, or have been lent."""
    stored = {str(pk) for pk in PushSubscription.objects.values_list("pk", flat=True)}
    for fields in latest:
        if fields["id"] in stored:
            row = PushSubscription.objects.filter(pk=fields.pop("id"))
            is_taken = PushSubscription.objects.filter(device=fields["device_id"]).exists()
            if is_taken or not Device.objects.filter(key=fields["device_id"]).exists():
                del fields["device_id"]
            row.update(**fields)


def _sign_out(key: str, players: set[str]) -> int:
    if key in players:
        # A player's first browser has no Device row until there is a second one.
        Device.objects.get_or_create(key=key, defaults={"player_id": key})
    device = Device.objects.filter(key=key)
    return sum(
        len(devices.end(player, device)) for player in device.values_list("player", flat=True)
    )
