"""A table that plays by eye, through its pages and forms."""

import random
import re
from dataclasses import replace
from datetime import timedelta

import pytest

from game.rules import Ruleset, play, seat_view, start
from game.tables.jobs import turns
from game.tables.models import Match
from game.tables.scenes.mesa_layout import lay_out_mesa
from tests.harness.factories import SEED, code_in, deal, let_time_pass, table

BY_EYE = Ruleset(by_eye=True)
RIGGED = {"hand": "7o 2o Jo", "mesa": "3e 4b Jc Qe"}


def pick(person, code, card="", take=""):
    return person.act(code, "move", pick="on", card=card, take=take.split(), ply=table(code).ply)


def logged(code):
    return list(Match.objects.get(code=code).record().moves)


def test_the_switch_is_remembered_and_everyone_sees_it_before_sitting(ana, luis):
    assert table(code_in(ana.post("/play/", {"rules": "quito", "by_eye": "true"}).url)).rules.by_eye
    assert re.search(r'name="by_eye" value="true" checked', ana.read("/"))
    code = ana.invite(rules="clasico", by_eye="true", caida_en_ronda="10", public="on")
    ana.page(code)
    assert table(code).rules == Ruleset(by_eye=True, caida_en_ronda=10)
    assert "This table plays by eye." in luis.page(code)
    assert "House rules, by eye" in luis.read("/")


@pytest.mark.parametrize(
    ("take", "move", "claim"),
    [
        ("Jc 4b 3e", "7o:3e+4b/1", "Qe"),
        ("3e 4b", "7o:3e+4b/0", "Jc Qe"),
        ("", "7o", "3e 4b 7o Jc Qe"),
    ],
)
def test_what_is_not_picked_up_is_claimed_by_the_next_player(ana, luis, take, move, claim):
    code = deal(ana, luis, rules=BY_EYE, rigged=RIGGED)
    pick(ana, code, "7o", take)
    assert "You claim" in pick(luis, code, take=claim)
    assert logged(code) == [move, "!" + claim.replace(" ", "+")]
    assert (table(code).turn, table(code).snapshot.state.scores) == (1, (0, 0))
    pick(luis, code, *table(code).snapshot.state.hands[1][:1])

    luis.act(code, "resign")
    size = len(claim.split())
    seats = Match.objects.get(code=code).seats.values_list("missed", "claimed")
    assert (seats[0], seats[1][1]) == ((size, 0), size)
    assert re.search(f"Cards missed: {size}.*Cards claimed: {size}", ana.page(code), re.S)


@pytest.mark.parametrize(
    ("card", "take", "message"),
    [
        ("7o", "3e", "One card is no addition"),
        ("7o", "Jc", "only as a run"),
        ("7o", "3e 4b Qe", "one rank at a time"),
        ("Jo", "", "Your sota cannot be laid beside"),
        ("", "", "Choose a card from your hand"),
        ("", "Jc", "Choose a card from your hand"),
        ("7o", "Ko", "on the mesa"),
        ("7o", "<b>", "is not a card"),
    ],
)
def test_an_impossible_pick_is_explained_and_costs_nothing(ana, card, take, message):
    code = deal(ana, 1, rules=BY_EYE, rigged=RIGGED)
    before = table(code)
    assert message in pick(ana, code, card, take)
    form = {"pick": "on", "card": card, "take": take.split(), "ply": 0}
    page = ana.post(f"/t/{code}/move/", form, follow=True).text
    assert message in page
    kept = set(re.findall(r'value="(\w\w)"[^>]* checked', page))
    assert kept == {card, *take.split()} - {"", "Ko", "<b>"}
    assert table(code) == before


def test_no_page_or_answer_tells_whether_there_is_more_to_take(ana, luis):
    def seen(mesa):
        code = deal(ana, luis, rules=BY_EYE, rigged={"hand": "5o 7o", "mesa": f"5c {mesa}"})
        answers = [ana.act(code, "move"), pick(ana, code, "5o", "5c")]
        answers += [pick(luis, code, take=mesa.split()[0]), luis.act(code, "move", since=0)]
        html = re.sub(
            r'(?s)<label class="slot.*?</label>|name="csrf\w+" value="\w+"', "", "".join(answers)
        )
        return re.sub(r'data-version="\d+"', "", html.replace(code, ""))

    # The first has an addition for the 7, and a run above the 5.
    assert seen("3e 4b 6b") == seen("2e Jb Kb")
    code = deal(ana, 1, rules=BY_EYE, rigged=RIGGED)
    assert ana.get(f"/t/{code}/preview/", {"card": "7o", "mesa": "3e 4b"}).status_code == 403
    assert not re.search(r'class="pile"[^>]*><b>|name="move"', ana.page(code))


def test_a_claim_does_not_wind_the_clock_back(ana, luis):
    code = deal(ana, luis, rules=BY_EYE, rigged=RIGGED, clock=30)
    luis.page(code)
    pick(ana, code, "7o")
    let_time_pass(code, timedelta(seconds=20))
    answer = pick(luis, code, take="3e 4b 7o Jc Qe")
    assert 10 < int(re.search(r'data-seconds="(\d+)"', answer)[1]) <= 16


def test_when_time_runs_out_the_bot_claims_and_plays_on_for_no_credit(ana, luis, monkeypatch):
    def choose(seconds, function, view, level):
        return view.claims[0] if view.claims else view.legal_plays()[0].move

    monkeypatch.setattr(turns.pools.TURNS, "run", choose)
    code = deal(ana, luis, rules=BY_EYE, rigged=RIGGED, clock=30)
    ana.page(code)
    pick(ana, code, "7o", "3e 4b")
    let_time_pass(code, timedelta(minutes=1))
    for _ in range(3):
        turns.act(Match.objects.get(code=code))
    assert (logged(code)[1], table(code).ply, table(code).turn) == ("!Jc+Qe", 3, 0)
    assert re.search(
        r"ran out. The stand-in claims: sota, caballo. You did not take.*stand-in \w+",
        ana.page(code),
    )
    ana.act(code, "resign")
    assert Match.objects.get(code=code).seats.get(number=1).claimed == 0


def test_the_longest_claim_fits_in_the_log(ana, luis):
    mesa = "Ac 2c 4c 5c 6c 7c Jc Qc Kc"
    code = deal(ana, luis, rules=BY_EYE, rigged={"hand": "3o 7o", "mesa": mesa})
    pick(ana, code, "3o")
    pick(luis, code, take=f"3o {mesa}")
    Match.objects.get(code=code).moves.get(ply=1).full_clean()


@pytest.mark.parametrize("seats", [2, 4])
def test_a_card_stays_where_it_was_laid(seats):
    chance, before = random.Random(seats), {}
    state, _ = start(replace(BY_EYE, chicas_to_win=2), seats, 0, SEED)
    while state.winner is None:
        view = seat_view(state, state.turn)
        now = {spot.card: number for number, spot in enumerate(lay_out_mesa(view)) if spot.card}
        assert set(now) == set(state.mesa)
        assert all(before.get(card, spot) == spot for card, spot in now.items())
        before = now
        state, _ = play(state, chance.choice([*view.claims, *(p.move for p in view.legal_plays())]))
