"""Deleting and merging while other things happen. `make test-postgres` runs these there too."""

from functools import partial

import pytest

from game.daily.models import Attempt, MarginCount
from game.players import erasure
from game.players.models import Player
from game.tables.models import Match, Seat
from game.tables.services import deletion
from tests.daily.helpers import begin, end
from tests.harness.factories import PlayerClient, deal
from tests.harness.races import at_once
from tests.players.helpers import copy_of, delete, hidden_fields, link_of, matches_of

pytestmark = pytest.mark.django_db(transaction=True)
ROUNDS = 4


def finish_erasing():
    while Player.objects.filter(leaving=True).exists():
        erasure.ErasureJob().step()


def test_access_ends_at_once_and_the_rows_go_in_short_steps(ana, monkeypatch):
    monkeypatch.setattr(deletion, "BATCH_SIZE", 1)
    for _ in range(erasure.STEPS_AT_ONCE + 2):
        deal(ana, 1)
    before = copy_of(ana)
    delete(ana)
    assert (Match.objects.count(), matches_of(before)) == (2, set())
    erasure.ErasureJob().step()
    assert Match.objects.count() == 1
    finish_erasing()
    assert not Match.objects.exists()


def test_deleting_races_the_end_of_a_daily_attempt():
    for _ in range(ROUNDS):
        code = begin(guest := PlayerClient())
        at_once(lambda guest=guest: delete(guest), lambda code=code: end(code, (40, 2)))
    finish_erasing()
    assert not Match.objects.exists()
    assert not MarginCount.objects.filter(players__gt=0).exists()


def test_merging_races_the_end_of_a_daily_attempt():
    for _ in range(ROUNDS):
        phone, laptop = PlayerClient(), PlayerClient()
        end(begin(phone), (40, 10))
        code, link = begin(laptop), link_of(phone)
        at_once(lambda a=laptop, b=link: a.post(b), lambda code=code: end(code, (40, 2)))
    assert Attempt.objects.filter(counted=True).count() == Player.objects.count() == ROUNDS
    assert dict(MarginCount.objects.filter(players__gt=0).values_list("margin", "players")) == {
        30: ROUNDS
    }


def test_of_a_deletion_and_a_merge_at_once_one_happens_and_the_other_is_refused():
    for _ in range(ROUNDS):
        phone, laptop = PlayerClient(), PlayerClient()
        code, link = deal(laptop, 1), link_of(phone)
        page, tab = hidden_fields(laptop.get("/me/delete/")), copy_of(laptop)
        deleted, merged = at_once(
            partial(laptop.post, "/me/delete/", page | {"confirm": "on"}),
            partial(tab.post, link, page),
        )
        assert {deleted.status_code, merged.status_code} == {302, 409}
        assert matches_of(phone) == ({code} if merged.status_code == 302 else set())


@pytest.mark.parametrize("path", ["/play/", "/daily/"])
def test_deleting_races_the_start_of_a_match(path):
    for _ in range(ROUNDS):
        (guest := PlayerClient()).occupant()
        tab = copy_of(guest)
        answers = at_once(lambda guest=guest: delete(guest), lambda tab=tab: tab.post(path))
        assert {answer.status_code for answer in answers} <= {302, 409}
    finish_erasing()
    assert not Seat.objects.filter(player=None, level=None).exists()


def test_two_friends_who_delete_at_once_leave_no_match_behind():
    for _ in range(ROUNDS):
        ana, luis = PlayerClient("Ana"), PlayerClient("Luis")
        end(deal(ana, luis), (40, 2))
        deal(luis, ana)
        at_once(*(lambda each=each: delete(each) for each in (ana, copy_of(ana), luis)))
    finish_erasing()
    assert (Match.objects.count(), Player.objects.count()) == (0, 0)
