import re
import time
from datetime import date
from hashlib import sha256
from itertools import product

import httpx

from game.bots.choose import choose_move
from game.daily import attempts, seeds
from game.daily.models import Day
from game.rules import Ruleset, count_piles, play, seat_view, start, stock_of
from game.tables.models import Match
from tests.daily.helpers import begin
from tests.daily.moments import FROZEN, TODAY
from tests.harness.factories import offered_moves
from tests.harness.server import Server


def test_a_past_day_never_changes():
    """If this fails, every day in the archive has changed. Undo the change; do not pin it anew."""
    record = seeds.record_for(date(2026, 12, 1), "")
    assert record.seed == "80bac4aed55b29dc0c175d64af11e9e0a606ccb67ff0a8b1beaf654b443899d3"
    assert (record.dealer, seeds.OPPONENT) == (1, 4)
    state, _ = start(record.rules, record.seats, record.dealer, record.seed)
    moves = []
    while state.winner is None:
        view = seat_view(state, state.turn)
        first = min(str(each.move) for each in view.legal_plays())
        moves.append(str(choose_move(view, seeds.OPPONENT)) if state.turn else first)
        state, _ = play(state, moves[-1])
    assert " ".join(moves[:8]) == "5c 3o 7b 7c:7b 7o Qb Ac Ae:Ac"
    assert (len(moves), state.scores) == (106, (14, 40))
    assert sha256(" ".join(moves).encode()).hexdigest()[:16] == "32a9344578de2401"


def test_a_seed_that_deals_four_of_a_kind_is_skipped():
    day = date(2026, 12, 22)
    first, second = (seeds.candidate(day, seeds.PUBLISHED_KEY, number) for number in (0, 1))
    assert [card[0] for card in stock_of(first, 17)[5:10]].count("A") == 4
    assert seeds.record_for(day, "").seed == second


def test_no_chica_outlasts_the_hands_that_are_checked():
    piles = [each for each in product(range(41), repeat=2) if sum(each) <= 40]
    counts = (count_piles(each, (38, 38), 0, seeds.RULES) for each in piles)
    least = min(count.points(0) + count.points(1) for count in counts)
    assert least * seeds.LONGEST_CHICA > 38 + 38


def test_each_date_and_key_has_its_own_cards():
    days, keys = (TODAY, date(2027, 12, 16)), ("", "ñaño", "otra")
    assert len({seeds.record_for(day, key).seed for day in days for key in keys}) == 6


def test_a_stored_day_outlives_a_new_key_and_a_new_release(
    ana, luis, settings, monkeypatch, travel
):
    before = Match.objects.get(code=begin(ana))
    settings.DAILY_KEY = "private"
    monkeypatch.setattr(seeds, "RULES", Ruleset(ronda=2))
    monkeypatch.setattr(attempts, "OPPONENT", 2)
    after = Match.objects.get(code=begin(luis))
    assert (after.record(), after.seats.last().level) == (before.record(), 4)

    travel("2026-12-17T12:00-05:00")
    begin(ana)
    tomorrow = Day.objects.latest("date")
    assert tomorrow.seed == seeds.record_for(tomorrow.date, "private").seed
    assert tomorrow.seed != seeds.record_for(tomorrow.date, "").seed


def play_on_a_fresh_installation(environment):
    with Server(**FROZEN, **environment) as server, httpx.Client(base_url=server.url) as client:
        client.timeout, deadline = 30, time.monotonic() + 120
        client.get("/daily/")
        form = {"csrfmiddlewaretoken": client.cookies["csrftoken"]}
        path = client.post("/daily/", data=form).headers["location"]
        while 'data-status="finished"' not in (page := client.get(path).text):
            assert time.monotonic() < deadline, server.log
            if moves := offered_moves(page):
                ply = re.search(r'data-ply="(\d+)"', page)[1]
                client.post(f"{path}move/", data=form | {"move": min(moves), "ply": ply})
            time.sleep(0.01)
        record = client.get(f"{path}record.json").json()
        return [record[key] for key in ("seed", "dealer", "rules", "moves")]


def test_two_fresh_installations_agree_move_for_move():
    madrid = {"TZ": "Europe/Madrid", "PYTHONHASHSEED": "1"}
    sydney = {"TZ": "Australia/Sydney", "PYTHONHASHSEED": "2"}
    first, second = map(play_on_a_fresh_installation, [madrid, sydney])
    assert first == second
    assert first[0] == seeds.record_for(TODAY, "").seed
    assert len(first[3]) >= 40
