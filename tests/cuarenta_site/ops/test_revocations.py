"""A restore does not bring back what was taken away after the backup."""

import json
from contextlib import contextmanager

import pytest
from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client

from cuarenta_site.ops import revocations
from game.circles import services
from game.circles.models import Circle
from game.notifications.models import PushMessage, PushSubscription
from game.players.models import Player
from game.tournaments.models import Tournament
from game.tournaments.services import tournaments
from tests.harness.factories import PlayerClient, deal
from tests.harness.push_service import Inbox
from tests.players.helpers import copy_of, delete, link_of, matches_of, sign_in, sign_up, signed_in
from tests.tournaments.driver import TournamentDriver, confirm

NEW_PASSWORD = "un caballo de copas"


def collected():
    return json.loads(json.dumps(revocations.collect(), default=str))


@contextmanager
def undone_by_a_restore():
    """The backup is made when the block begins, and is restored when it ends."""
    with transaction.atomic():
        yield
        later = collected()
        transaction.set_rollback(True)
    revocations.apply(later)


def change_password(user):
    user.set_password(NEW_PASSWORD)
    user.save()


def test_a_deleted_player_stays_deleted(ana, luis):
    code = deal(ana, luis)
    sign_up(ana)
    with undone_by_a_restore():
        delete(ana)
    assert not Player.objects.filter(id=ana.id).exists() and not User.objects.exists()
    assert matches_of(luis) == {code} and "Ana" not in luis.page(code)


def test_a_stolen_phone_stays_signed_out_and_its_owner_stays_in(ana):
    code, thief = deal(ana, 1), copy_of(ana)
    with undone_by_a_restore():
        sign_up(ana)
        laptop = signed_in()
        revocations.devices.end(ana.id, revocations.Device.objects.filter(key=ana.id))
    assert (matches_of(thief), matches_of(laptop)) == (set(), {code})
    assert matches_of(signed_in()) == {code}


def test_a_phone_that_was_silenced_or_lent_stays_so_and_nothing_rings_twice(
    ana, luis, rosa, settings
):
    settings.PUSH_ORIGINS = ["https://push.example"]
    for player in (ana, luis, rosa):
        player.post("/push/subscribe/", Inbox(f"https://push.example/{player.name}").form)
    sign_up(rosa)
    rosa.post("/push/test/")
    with undone_by_a_restore():
        ana.post(
            "/push/unsubscribe/", {"subscription": PushSubscription.objects.get(device=ana.id).pk}
        )
        sign_in(luis)
    left = PushSubscription.objects.values_list("device__player", "lent_to")
    assert {player: bool(lent_to) for player, lent_to in left} == {luis.id: True, rosa.id: False}
    assert PushMessage.objects.get().due_at is None


def test_an_old_password_and_a_used_recovery_code_stay_dead(ana):
    form = {"username": "Ana77", "code": sign_up(ana), "password": NEW_PASSWORD}
    with undone_by_a_restore():
        assert "data-recovery-code" in Client().post("/account/recover/", form).text
    assert sign_in(Client()).status_code == 403
    assert sign_in(Client(), password=NEW_PASSWORD).status_code == 302
    assert Client().post("/account/recover/", form).status_code == 403


def test_a_used_transfer_link_stays_used(ana):
    deal(ana, 1)
    link = link_of(ana)
    with undone_by_a_restore():
        Client().post(link)
    assert Client().get(link).status_code == 404


def test_admins_keep_their_new_passwords_and_lose_their_sessions(admin_client, admin_user):
    dismissed = User.objects.create_superuser("dismissed")
    with undone_by_a_restore():
        change_password(admin_user)
        dismissed.delete()
    assert User.objects.get().check_password(NEW_PASSWORD)
    assert admin_client.get("/admin/").status_code == 302


def test_replaced_links_and_removed_members_stay_so(ana, luis, rosa):
    circle = services.create(Player.objects.get(id=ana.occupant().player), "Ana", "Casa")
    services.join(circle, Player.objects.get(id=luis.occupant().player), "Luis")
    cup = tournaments.create(ana.id, [], title="Copa", format="knockout", seats=2, rules={})
    with undone_by_a_restore():
        services.remove(circle, ana.id, circle.members.get(player=luis.id).pk)
        new_code = services.change_link(circle, ana.id).code
        tournaments.add_organiser(cup.code, rosa.occupant().player, cup.organiser_key)
    assert Circle.objects.get().code == new_code
    assert [member.player_id for member in circle.members.all()] == [ana.id]
    assert Tournament.objects.get().organiser_key != cup.organiser_key


def test_a_removed_organiser_stays_removed(db):
    tournament = TournamentDriver()
    second = tournament.second_organiser()
    with undone_by_a_restore():
        confirm(tournament.organiser, tournament.submit("settings/", "Remove Organiser 2"))
    assert not Tournament.objects.for_player(second.id)
    assert Tournament.objects.for_player(tournament.organiser.id)


def test_a_backup_that_is_newer_than_the_replaced_database_loses_nothing(ana):
    sign_up(ana)
    older = collected()
    change_password(User.objects.get())
    code = deal(luis := PlayerClient("Luis"), 1)
    assert revocations.apply(older) == {}
    assert matches_of(luis) == {code} and User.objects.get().check_password(NEW_PASSWORD)


def test_revocations_outlive_a_restore_of_a_backup_that_lacks_the_player(ana):
    with transaction.atomic():
        deal(ana, 1)
        delete(ana)
        latest = collected()
        transaction.set_rollback(True)
    with transaction.atomic():
        revocations.apply(latest)
        after_first_restore = collected()
        transaction.set_rollback(True)
    ana.occupant()
    assert revocations.apply(after_first_restore) == {"deleted players": 1}


@pytest.mark.journey
def test_the_restore_command_carries_deletions_and_forgotten_keys(site, tmp_path):
    site.does("backup", backup := tmp_path / "backup.zip")
    site.does("rotatekey")
    site.asks(
        "from cuarenta_site.ops import keys; keys.mark(keys.current())\n"
        "from game.players.erasure import erase; erase(Player.objects.first().id)"
    )
    site.does("rotatekey", "--forget-old")
    key = (site.folder / "secret_key").read_text()
    said = site.does("restore", backup)
    assert "deleted players: 1" in said and "has come back" not in said
    assert (site.folder / "secret_key").read_text() == key
    site.does("backup", backup)
