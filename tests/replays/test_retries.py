import re
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from game.bots.choose import TOP_LEVEL
from game.daily.models import Attempt
from game.replays.models import Retry, Review
from game.tables.models import Match
from tests.harness.factories import advance, code_in, offered_moves, table
from tests.replays.matches import STEP, finished, made_up, reviewed, states_of, whole_record

PARTS = ["", "log/", "record.json", "moment/", "replay/", "replay/fairness/", "replay/review/"]


def retry(guest, code, **where):
    return code_in(guest.post(f"/t/{code}/replay/retry/", where).url)


def test_it_opens_at_that_very_position_and_leaves_the_match_alone(ana):
    code = finished(ana, 3)
    before = table(code)
    again = retry(ana, code, move=13)
    assert table(again).snapshot.state == states_of(whole_record())[12]
    assert table(again).assisted
    assert whole_record().moves[12] in offered_moves(ana.page(again))
    assert table(code) == before


def test_the_player_takes_the_seat_to_move_and_bots_take_the_rest(ana, luis, rosa):
    occupants = table(retry(rosa, finished(ana, 2, luis, 5), move=3)).occupants
    assert [occupant.level for occupant in occupants] == [TOP_LEVEL, 2, None, 5]
    assert [occupant.player for occupant in occupants] == [None, None, rosa.id, None]
    assert not {"Ana", "Luis"} & {occupant.name for occupant in occupants}


def test_when_it_is_over_it_leads_back_to_the_move(ana):
    code = finished(ana, 3)
    again = retry(ana, code, step=12, open=1)
    advance(again)
    assert f"/t/{again}/moment/" in ana.page(again)
    assert ana.get(f"/t/{again}/moment/").url == f"/t/{code}/replay/?move=13&seat=0&open=1"
    assert ana.get(f"/t/{code}/moment/").status_code == 404


@pytest.mark.parametrize("where", [{"after": 40}, {"step": 9999}])
def test_where_nobody_is_to_move_there_is_nothing_to_try(ana, where):
    response = ana.post(f"/t/{finished(ana, 3)}/replay/retry/", where)
    assert (response.status_code, "no move to make" in response.text) == (400, True)
    assert Match.objects.count() == 1


def tried_for_four_moves(guest):
    again = retry(guest, finished(guest, 3), move=13)
    advance(again, 4)
    guest.act(again, "resign")
    return again


def test_its_review_judges_only_the_moves_played_in_it(ana):
    again = tried_for_four_moves(ana)
    ana.post(f"/t/{again}/replay/review/")
    assert "0 of 4" in ana.read(f"/t/{again}/replay/review/", headers=STEP)
    assert reviewed(again, {2: 0.5, 11: 0.5, 12: 0.5}).accuracies == pytest.approx([50, 100])
    page = ana.read(f"/t/{again}/replay/")
    assert "began at move 13" in page
    assert "Blunder: 1" in page
    assert re.findall(r"<b>Move (\d+)</b>", page) == ["13"]
    assert "Played:" not in ana.read(f"/t/{again}/replay/?move=3", headers=STEP)


def test_a_stored_review_forgets_the_moves_from_before_the_try(ana):
    again = tried_for_four_moves(ana)
    expected = reviewed(again, {12: 0.01})
    record = Match.objects.get(code=again).record()
    Review.objects.update(
        decisions=made_up(0, None, record, 0, 16, {2: 0.5, 12: 0.01}), accuracies=[80, 100]
    )
    migration = import_module("game.replays.migrations.0002_second_tries_own_moves")
    migration.forget_earlier_moves(apps, SimpleNamespace(connection=connection))
    assert Review.objects.get().decisions == expected.decisions
    assert Review.objects.get().accuracies == pytest.approx(expected.accuracies)


def test_luck_and_play_count_from_where_the_try_began(ana):
    states = states_of(whole_record(2, "quito"))
    late = states[-3]
    again = retry(ana, finished(ana, 3, rules="quito"), move=late.ply + 1)
    won = advance(again).winner == late.turn
    reviewed(again)
    page = ana.read(f"/t/{again}/replay/")
    assert late.chicas and page.count("<polyline points") == 1
    assert re.findall(r"<b>([+−]\d+)</b>", page) == ["+40" if won else "−60", "+0"]
    assert "counts from 60," in page


def test_todays_daily_stays_closed_to_whoever_has_not_finished_it(ana, luis):
    daily = code_in(ana.post("/daily/").url)
    seed = Match.objects.get(code=daily).seed
    assert ana.post(f"/t/{daily}/replay/retry/").status_code == 403
    advance(daily)
    again = retry(ana, daily)
    ana.act(again, "resign")

    assert luis.post(f"/t/{daily}/replay/retry/").status_code == 403
    assert luis.post(f"/t/{again}/replay/retry/").status_code == 403
    for part in PARTS:
        assert luis.get(f"/t/{again}/{part}").status_code == 403
        assert ana.get(f"/t/{again}/{part}", follow=True).status_code == 200
    for part in ("", "fairness/", "review/"):
        response = luis.get(f"/t/{daily}/replay/{part}")
        assert (response.status_code, seed in response.text) == (403, False)
    assert Attempt.objects.count() == 1


def test_a_try_of_a_try_closes_with_the_daily_that_dealt_its_cards(ana):
    daily = code_in(ana.post("/daily/").url)
    advance(daily)
    first = retry(ana, daily)
    ana.act(first, "resign")
    second = retry(ana, first)
    assert Retry.objects.get(match__code=second).origin.code == daily
    # As after joining a device on which the day is still to be played.
    Attempt.objects.all().delete()
    assert ana.get(f"/t/{second}/").status_code == 403
