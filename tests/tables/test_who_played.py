"""A borrowed seat counts for its owner. A seat that is taken over counts for both its players."""

import re
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from game.circles.models import Circle
from game.circles.stats import get_stats
from game.pages import profile_results
from game.players import erasure
from game.tables.models import Match, Watcher
from game.tables.services import creation
from tests.circles.test_circle_table import door_of, sit
from tests.harness.factories import (
    SEED,
    PlayerClient,
    code_in,
    goes_away,
    offered_moves,
    seated,
    table,
)
from tests.players.helpers import link_of, sign_in, sign_up


@pytest.fixture(autouse=True)
def _no_four_of_a_kind(monkeypatch):
    monkeypatch.setattr(creation, "new_seed", lambda: SEED)


def give_seat(code, seat, asker, approver, name=""):
    asker.act(code, "ask", seat=seat, name=name)
    approver.act(code, "decide", onlooker=table(code).get_watcher(asker.id).id, seat=seat, yes=1)
    assert table(code).seat_of(asker.id) == seat


def change_phones(code, owner, approver):
    goes_away(owner)
    give_seat(code, table(code).seat_of(owner.id), phone := PlayerClient(), approver)
    return phone


def rematch(code, *people):
    for person in people:
        person.act(code, "rematch")
    for person in people:
        person.page(table(code).rematch_code)
    return table(code).rematch_code


def history(person):
    totals = profile_results.totals(person.id)
    return totals["won"], totals["played"] - totals["won"]


def circle_record(*members):
    stats = get_stats(Circle.objects.get(), {each.id: each.name for each in members})
    return {
        " & ".join(sorted(row.names)): (row.won, row.lost) for row in stats.people + stats.pairs
    }


def circle_match(*people, others=()):
    door = door_of(*people, *others, seats=len(people))
    (code,) = {sit(person, door) for person in people}
    people[0].act(code, "start")
    return code


def test_a_rematch_on_another_phone_is_still_the_owners(ana, luis):
    first = circle_match(ana, luis)
    phone = change_phones(first, luis, ana)
    phone.act(first, "resign")
    second = rematch(first, ana, phone)
    assert (table(second).status, table(second).seat_of(phone.id)) == ("playing", 1)
    ana.act(second, "resign")
    assert circle_record(ana, luis) == {"Ana": (1, 1), "Luis": (1, 1)}
    assert [history(each) for each in (ana, luis, phone)] == [(1, 1), (1, 1), (0, 0)]
    assert luis.read("/me/").count("partly on another device") == 2


@pytest.mark.parametrize("when", ["result", "waiting room", "rematch"])
def test_the_owner_gets_the_seat_back_at_any_point_of_a_series(ana, luis, when):
    phone = change_phones(code := seated(ana, luis), luis, ana)
    ana.act(code, "resign")
    phone.act(code, "rematch")
    if when == "waiting room":
        code = code_in(ana.post(f"/t/{code}/rematch/").url)
        luis.join(code)
    elif when == "rematch":
        code = rematch(code, ana, phone)
    luis.page(code)
    assert (table(code).seat_of(luis.id), table(code).seat_of(phone.id)) == (1, None)
    assert table(code).occupants[1].again == ""


@pytest.mark.parametrize("action", ["swap", "leave", "remove", "owner deletes", "phone deletes"])
def test_a_borrowed_seat_in_a_waiting_room(ana, luis, rosa, action):
    phone = change_phones(code := seated(ana, luis, 4, rosa), luis, ana)
    for person in (ana, rosa):
        person.act(code, "resign")
    rosa.act(code, "rematch", no=1)
    for person in (ana, phone):
        person.act(code, "rematch")
    room = code_in(ana.post(f"/t/{code}/rematch/", {"without": 1}).url)
    phone.page(room)
    tag = table(room).occupants[1].tag
    {
        "swap": lambda: phone.act(room, "swap", seat=1, to=2, was=tag),
        "leave": lambda: phone.post(f"/t/{room}/leave/"),
        "remove": lambda: ana.act(room, "fill", seat=1, was=tag),
        "owner deletes": lambda: erasure.erase(luis.id),
        "phone deletes": lambda: erasure.erase(phone.id),
    }[action]()
    owners = {seat.player_id: seat.number for seat in Match.objects.get(code=room).seats.all()}
    expected = {"swap": (2, 2), "phone deletes": (1, None)}.get(action, (None, None))
    assert (owners.get(luis.id), table(room).seat_of(phone.id)) == expected
    assert not any(occupant.covered for occupant in table(room).occupants)


@pytest.mark.parametrize("proof", ["link from the earlier device", "password"])
def test_the_new_phone_becomes_the_owner_only_with_the_owners_proof(ana, luis, proof):
    if proof == "password":
        sign_up(luis, "Luis77")
    phone = change_phones(code := seated(ana, luis), luis, ana)
    ana.act(code, "resign")
    assert "Are you Luis? Stay on this device" in phone.page(code)
    assert "Stay on this device" not in ana.page(code)
    assert "Keep this table" not in phone.page(code)
    assert f"/t/{code}/" not in phone.read("/me/")
    sign_in(phone, "Luis77") if proof == "password" else phone.post(link_of(luis))
    assert f"/t/{code}/" in phone.read("/me/")
    assert "Stay on this device" not in phone.page(code)
    assert table(rematch(code, ana, phone)).occupants[1].player == luis.id


def test_a_seat_that_is_taken_over_is_a_loss_for_who_left_and_a_result_for_who_played_on(
    ana, luis, rosa, pepe
):
    code = circle_match(ana, luis, rosa, pepe, others=[ines := PlayerClient("Inés")])
    ana.act(code, "resign")
    give_seat(code, 0, ines, rosa, "Inés")
    for person in (luis, pepe):
        person.act(code, "resign")
    record = circle_record(ana, rosa, ines)
    assert record == {
        "Ana": (0, 1),
        "Rosa": (1, 0),
        "Inés": (1, 0),
        "Inés & Rosa": (1, 0),
        "Ana & Rosa": (0, 1),
    }
    assert all(history(each) == record[each.name] for each in (ana, rosa, ines))
    assert "you took over a seat" in ines.read("/me/")
    assert table(rematch(code, ines, luis, rosa, pepe)).occupants[0].player == ines.id


def test_play_again_challenges_the_one_of_a_seats_two_players_who_is_named(ana, luis, rosa, pepe):
    code = seated(ana, luis, rosa, 4)
    ana.act(code, "resign")
    give_seat(code, 0, pepe, rosa, "Pepe")
    luis.act(code, "resign")
    form = re.search(r'name="who" value="(\w+)">\s*<p>\s*<b><bdi>Pepe', luis.read("/friends/"))
    luis.post(f"/t/{code}/challenge/", {"seat": 0, "who": form[1]})
    assert ("challenges" in pepe.told(), "challenges" in ana.told()) == (True, False)
    assert pepe.post(reverse("keep-table", args=[code])).url.startswith("/c/")


@pytest.mark.parametrize("then", ["plays on", "returns", "merges", "leaves", "first one deletes"])
def test_whoever_took_a_seat_over_can_change_phones_too(ana, luis, rosa, pepe, then):
    code = seated(ana, luis, rosa, 4)
    ana.act(code, "resign")
    give_seat(code, 0, pepe, rosa, "Pepe")
    if then == "first one deletes":
        erasure.erase(ana.id)
    phone = change_phones(code, pepe, rosa)
    assert table(code).occupants[0].name == "Pepe"
    if then == "returns":
        assert offered_moves(pepe.page(code))
    elif then == "merges":
        pepe.post(link_of(phone))
        pepe = phone
    elif then == "leaves":
        phone.act(code, "resign")
        assert "cannot be asked for" in pepe.act(code, "ask", seat=0, name="Pepe")
    luis.act(code, "resign")
    assert history(pepe) == ((0, 1) if then == "leaves" else (1, 0))


@pytest.mark.parametrize("then", ["changes phones", "leaves"])
def test_the_migration_finds_a_takeover_in_the_notes(ana, luis, rosa, pepe, then):
    code = seated(ana, luis, rosa, 4)
    ana.act(code, "resign")
    give_seat(code, 0, pepe, rosa, "Pepe")
    change_phones(code, pepe, rosa) if then == "changes phones" else pepe.act(code, "resign")
    expected = list(Watcher.objects.values_list("took_over", "holds"))
    Watcher.objects.filter(player=pepe.id).update(took_over=False, holds=False)
    migration = import_module("game.tables.migrations.0008_watcher_took_over")
    migration.mark_takeovers(apps, SimpleNamespace(connection=connection))
    assert list(Watcher.objects.values_list("took_over", "holds")) == expected
