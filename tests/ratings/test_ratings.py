import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game.accounts.models import Account
from game.players import erasure
from game.players.models import Player
from game.ratings import services
from game.ratings.models import Rating, RatingChange
from game.ratings.scale import SCALES
from game.tables.models import Match
from game.tables.services import creation, presence
from tests.daily.helpers import end, rows, words
from tests.harness.factories import (
    SEED,
    advance,
    code_in,
    deal,
    goes_away,
    let_time_pass,
    run_due,
    table,
)
from tests.pairing.seekers import rated_table
from tests.players.helpers import sign_up

MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)


@pytest.fixture(autouse=True)
def _no_four_of_a_kind(monkeypatch):
    monkeypatch.setattr(creation, "new_seed", lambda: SEED)


def moved(*people):
    """Which way each one's rating went."""
    points = [RatingChange.objects.get(rating__player=person.id).points for person in people]
    return [(each > 0) - (each < 0) for each in points]


def rated_solo(person, **form):
    sign_up(person)
    return code_in(person.post("/ratings/play/", form).url)


def test_a_result_moves_both_ratings_and_shows_on_the_result_and_the_profiles(ana, luis):
    private, code = advance(deal(ana, luis)).code, rated_table(ana, luis)
    advance(code, 2)
    end(code, (40, 20))
    assert moved(ana, luis) == [1, -1]
    row = Rating.objects.get(player=ana.id, seats=2)
    assert row.deviation < SCALES[2].deviation
    shown = words(ana.read(f"/t/{code}/rating/", headers={"HX-Request": "true"}))
    assert re.fullmatch(rf"Your rating: \d+ → {row.shown} \(\+\d+\) provisional", shown)
    profile = Client().get("/players/ANA77/").text
    assert f'data-rating="{row.shown}"' in profile
    assert (code in profile, private in profile) == (True, False)
    assert "rating-chart" in profile
    assert "rating-chart" in ana.read("/me/")


def test_a_rated_solo_match_has_no_help_and_the_level_stays_put(ana, luis):
    assert "needs an account" in luis.post("/ratings/play/").text
    code = rated_solo(ana)
    assert table(code).occupants[1].level == SCALES[2].nearest_level(SCALES[2].newcomer.rating)
    assert code_in(ana.post("/ratings/play/", {"level": 1}).url) == code
    assert ana.post(f"/t/{code}/hint/").status_code == 403
    assert "Hint" not in ana.page(code)
    assert ana.post(f"/t/{code}/replay/retry/", {"move": 1}).status_code == 403
    ana.act(code, "resign")
    assert moved(ana) == [-1]
    assert ana.post(f"/t/{code}/rematch/").status_code == 409


def test_a_rating_for_pairs_starts_from_that_for_two_seats_and_then_goes_its_own_way(ana):
    def shown():
        return int(re.search(r'data-pairs-rating="(\d+)"', ana.read("/players/ana77/"))[1])

    end(rated_solo(ana), (40, 20))
    Rating.objects.filter(seats=2).update(rating=SCALES[2].levels[5])
    start = shown()
    assert start == pytest.approx(SCALES[4].levels[5], abs=15)
    assert "starts from your one-on-one rating" in ana.read("/ratings/?seats=4")
    code = code_in(ana.post("/ratings/play/", {"seats": 4}).url)
    assert table(code).occupants[1].level == 6
    ana.act(code, "resign")
    change = RatingChange.objects.get(rating__seats=4)
    end(code_in(ana.post("/ratings/play/").url), (40, 20))
    assert (round(change.before), shown()) == (start, start + change.points)
    assert "starts from" not in ana.read("/ratings/?seats=4")


def test_an_abandoned_solo_match_is_lost_after_a_day_but_not_for_an_outage(ana):
    code = rated_solo(ana)
    advance(code, table(code).turn)
    let_time_pass(code, 2 * DAY)
    presence.forgive_downtime()
    let_time_pass(code, DAY - MINUTE)
    assert run_due(code).status == "playing"
    let_time_pass(code, MINUTE)
    assert (run_due(code).ending, moved(ana)) == ("abandoned", [-1])


def run_out(code, times):
    """Seat 0's clock does, after everyone has played a card."""
    size = len(table(code).occupants)
    advance(code, size)
    for _ in range(times):
        advance(code, -table(code).turn % size)
        let_time_pass(code, MINUTE)
        run_due(code)


def test_the_third_turn_that_runs_out_loses(ana, luis):
    code = rated_table(ana, luis)
    run_out(code, 3)
    assert (table(code).ending, table(code).ply, moved(ana, luis)) == ("time", 6, [-1, 1])
    assert "Your time ran out three times" in ana.page(code)


@pytest.mark.parametrize("how", ["resigns", "runs out", "deletes"])
@pytest.mark.parametrize(("scores", "others"), [((40, 20), [-1, 1, -1]), ((20, 40), [1, 0, 1])])
def test_in_pairs_the_one_who_left_loses_and_the_partner_does_not(
    ana, luis, rosa, pepe, how, scores, others
):
    code = rated_table(ana, luis, rosa, pepe)
    run_out(code, 3 if how == "runs out" else 0)
    if how == "resigns":
        ana.act(code, "resign")
    elif how == "deletes":
        assert "counts as resigning" in ana.read("/me/delete/")
        erasure.erase(ana.id)
    end(code, scores)
    assert moved(luis, rosa, pepe) == others
    assert how == "deletes" or moved(ana) == [-1]


def test_someone_who_has_gone_is_not_spared_because_their_partner_resigns(ana, luis, rosa, pepe):
    code = rated_table(ana, luis, rosa, pepe)
    advance(code, 4)
    goes_away(ana)
    let_time_pass(code, timedelta(seconds=61))
    rosa.act(code, "resign")
    assert moved(ana, luis, rosa, pepe) == [-1, 1, -1, 1]


def test_when_both_go_the_first_to_have_gone_loses(ana, luis):
    code = rated_table(ana, luis)
    advance(code, 2)
    goes_away(luis)
    goes_away(ana)
    let_time_pass(code, DAY)
    run_due(code)
    assert moved(ana, luis) == [1, -1]


def test_a_match_that_ends_before_everyone_has_played_is_not_rated(ana, luis):
    code = end(rated_table(ana, luis), (40, 0))
    assert "Not rated" in ana.read(f"/t/{code}/rating/", headers={"HX-Request": "true"})
    assert not RatingChange.objects.exists()


def test_a_crash_while_rating_undoes_the_ending_and_it_is_then_rated_once(ana, luis, monkeypatch):
    code = rated_table(ana, luis)
    advance(code, 2)
    outcome = services._outcome
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(
            services, "_outcome", lambda table, seat: outcome(table, seat) if seat == 0 else 1 / 0
        )
        ana.act(code, "resign")
    assert (Match.objects.get().status, RatingChange.objects.count()) == ("playing", 0)
    for _ in range(2):
        ana.act(code, "resign")
    assert list(Rating.objects.filter(seats=2).values_list("matches", flat=True)) == [1, 1]


def add_players(count, name="p", **fields):
    players = Player.objects.bulk_create(
        Player(barred=fields.pop("barred", False)) for _ in range(count)
    )
    values = {
        "matches": 20,
        "against_people": 5,
        "played_at": timezone.now(),
        "listed": True,
    } | fields
    for number, player in enumerate(players):
        user = User.objects.create(username=f"{name}{number}")
        Account.objects.create(
            player=player, user=user, username=user.username, recovery_made_at=timezone.now()
        )
        Rating.objects.create(player=player, seats=2, rating=1500 + number, deviation=60, **values)


def test_the_leaderboard_has_only_the_established_active_and_willing_who_played_people(ana):
    add_players(2)
    add_players(1, "new", matches=14)
    add_players(1, "lone", against_people=4)
    add_players(1, "idle", played_at=timezone.now() - 31 * DAY)
    add_players(1, "shy", listed=False)
    add_players(1, "rude", barred=True)
    assert rows(ana.read("/ratings/"), "board") == ["1 P p1 1501", "2 P p0 1500"]
    assert ana.get("/players/rude0/").status_code == ana.get("/players/nobody/").status_code == 404


def test_the_pages_take_a_fixed_number_of_queries(ana):
    sign_up(ana)
    is_rated = []
    for name in "ab":
        add_players(30, name)
        for _ in range(3):
            ana.act(code_in(ana.post("/ratings/play/").url), "resign")
        with CaptureQueriesContext(connection) as queries:
            assert ana.get("/ratings/").status_code == ana.get("/players/ana77/").status_code == 200
        is_rated.append(len(queries))
    assert is_rated[0] == is_rated[1]
