from django.test import Client
from django.utils import timezone

from game.daily.models import Attempt, Member
from game.players.models import Player, Transfer
from tests.daily.playing import begin, circle_of, score
from tests.harness.cast import Guest, deal, offered_moves, table
from tests.players.browsers import link_of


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
    assert table(shared).sitters[1].is_free


def test_a_nameless_browser_takes_the_others_name_and_finished_daily(luis):
    nameless = Guest()
    begin(nameless)
    luis.sitter()
    score(luis, 6)
    luis.post(link_of(nameless))
    assert Player.objects.get().name == "Luis"
    assert Attempt.objects.get(counted=True, player=nameless.id).margin == 6


def test_two_browsers_in_one_circle_become_one_member(ana, luis):
    circle = circle_of(ana, luis)
    luis.post(link_of(ana))
    assert list(Member.objects.values_list("player", flat=True)) == [ana.id]
    assert "Luis" not in ana.read(circle)
