import pytest
from django.test import Client
from django.utils import timezone

from game.circles import services
from game.circles.models import Member
from game.daily.models import Attempt
from game.players.models import Player, Transfer
from tests.daily.helpers import begin, circle_of, member_key, score
from tests.harness.factories import PlayerClient, advance, deal, offered_moves, table
from tests.players.helpers import data_of, delete, link_of, matches_of


def test_the_link_brings_seat_and_settings_once_and_only_by_post(ana):
    code = deal(ana, 1)
    ana.post("/settings/", {"deck": "french", "language": "es"})
    link, phone = link_of(ana, next=f"/t/{code}/"), Client()
    assert "Ana" in phone.get(link).text
    assert not offered_moves(phone.get(f"/t/{code}/").text)
    page = phone.post(link, follow=True).text
    assert offered_moves(page) == offered_moves(ana.page(code)) != []
    assert "french.svg#" in page
    assert '<html lang="es"' in page
    assert Client().post(link).status_code == 404


def test_a_link_expires_and_only_its_hash_is_stored(ana):
    link = link_of(ana)
    assert link.split("/")[2] not in str(Transfer.objects.values().get())
    Transfer.objects.update(expires_at=timezone.now())
    assert "expired" in Client().post(link).text


def test_what_the_other_browser_had_played_is_not_lost(ana, luis):
    own, shared = deal(luis, 1), deal(ana, luis)
    luis.post(link_of(ana))
    assert offered_moves(luis.page(own))
    assert 'data-seat="0"' in luis.page(shared)
    assert table(shared).occupants[1].is_free


def test_a_nameless_browser_takes_the_others_name_and_finished_daily(luis):
    nameless = PlayerClient()
    begin(nameless)
    luis.occupant()
    score(luis, 6)
    luis.post(link_of(nameless))
    assert Player.objects.get().name == "Luis"
    assert Attempt.objects.get(counted=True, player=nameless.id).margin == 6


def test_two_browsers_in_one_circle_become_one_member(ana, luis):
    circle = circle_of(ana, luis)
    luis.post(link_of(ana))
    assert list(Member.objects.values_list("player", flat=True)) == [ana.id]
    assert "Luis" not in ana.read(circle)


def test_every_browser_of_a_player_follows_them_into_a_merge(ana, luis):
    codes, laptop = {deal(ana, 1), deal(luis, 1)}, Client()
    laptop.post(link_of(ana))
    ana.post(link_of(luis))
    assert matches_of(laptop) == matches_of(ana) == matches_of(luis) == codes


def test_lessons_add_up_and_a_guessed_language_comes_along(db):
    phone, laptop = PlayerClient(headers={"Accept-Language": "es"}), PlayerClient()
    phone.cookies["lessons"], laptop.cookies["lessons"] = "match", "run"
    laptop.post(link_of(phone))
    assert data_of(laptop)["lessons"] == data_of(phone)["lessons"] == ["match", "run"]
    assert '<html lang="es"' in laptop.read("/")


def test_two_seats_at_one_table_are_told_of_first_and_can_stay_apart(ana, luis):
    code, link = deal(ana, luis), link_of(ana)
    assert "You both have a seat" in luis.read(link)
    luis.post(link, {"apart": "1"})
    assert [each.player for each in table(code).occupants] == [ana.id, luis.id]
    luis.post("/account/logout/")
    assert 'data-seat="1"' in luis.page(code)


def test_a_seat_given_up_in_a_merge_keeps_its_name_until_the_player_deletes(ana, luis, rosa):
    code = deal(ana, luis, rosa, 1)
    luis.post(link_of(ana))
    assert "Luis" in rosa.page(code)
    delete(ana)
    assert [each.name for each in table(code).occupants] == ["", "", "Rosa", ""]


@pytest.mark.parametrize("maker_opens", [True, False])
def test_a_maker_who_removed_their_own_second_browser_keeps_the_circle(ana, luis, maker_opens):
    circle = circle_of(ana, luis)
    ana.post(f"{circle}remove/", {"member": member_key(luis)})
    (ana if maker_opens else luis).post(link_of(luis if maker_opens else ana))
    assert "Change the link" in ana.read(circle)


def test_a_merge_cannot_pass_the_limit_of_circles(ana, luis, monkeypatch):
    monkeypatch.setattr(services, "MAX_CIRCLES", 1)
    circle_of(ana)
    circle_of(luis)
    assert "Leave some first" in luis.read(link := link_of(ana))
    assert (luis.post(link).status_code, Player.objects.count()) == (409, 2)


def test_a_spare_daily_attempt_is_not_offered_and_takes_no_move_until_the_other_ends(ana, luis):
    first, spare = begin(ana), begin(luis)
    # On half the days the bot leads.
    ply = advance(spare, table(spare).turn).ply
    moves = offered_moves(luis.page(spare))
    luis.post(link_of(ana))
    assert f"/t/{spare}/" not in luis.read("/") + luis.read("/me/")
    for action in ("move", "resign"):
        assert luis.post(f"/t/{spare}/{action}/", {"move": moves[0], "ply": ply}).status_code == 403
    assert (table(spare).ply, table(spare).status) == (ply, "playing")
    luis.act(first, "resign")
    assert offered_moves(luis.page(spare)) == moves


def test_a_second_link_does_not_cancel_the_first(ana):
    first, _ = link_of(ana), link_of(ana)
    assert Client().post(first).status_code == 302


def test_the_code_box_takes_any_link_of_the_site(ana, luis):
    for path in (link_of(ana), circle_of(ana), "/daily/", f"/t/{ana.invite()}/"):
        typed = f"Mira: https://cuarenta.example{path}!"
        assert luis.get("/join/", {"code": typed}).url == path
