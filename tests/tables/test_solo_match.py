import json
import re

import pytest
from django.test import Client

from game.rules import FourOfAKind, fingerprint
from game.rules.audit import audit
from game.tables import snapshots
from game.tables.jobs.turns import act
from game.tables.models import Match
from tests.harness.factories import SEED, advance, code_in, deal, find_moment, offered_moves, table


@pytest.mark.parametrize(("seats", "rules"), [(2, "clasico"), (4, "quito")])
def test_a_whole_match_by_plain_forms(db, seats, rules):
    browser = Client(enforce_csrf_checks=True)

    def submit(path, page, **data):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page)[1]
        return browser.post(path, data | {"csrfmiddlewaretoken": token})

    url = submit("/play/", browser.get("/").text, seats=seats, rules=rules, level=1).url
    code = code_in(url)
    while (now := table(code)).turn is not None:
        if now.turn:
            act(Match.objects.get(code=code))
            continue
        page = browser.get(url).text
        ply = re.search(r'name="ply" value="(\d+)"', page)[1]
        assert submit(f"{url}move/", page, move=offered_moves(page)[-1], ply=ply).url == url
    assert 'data-status="finished"' in browser.get(url).text
    assert audit(json.loads(browser.get(f"{url}record.json").text))["winner"] == now.winner


def test_moves_are_offered_only_on_the_players_turn(ana, luis):
    code = deal(ana, 1)
    assert len(offered_moves(ana.page(code))) == 5
    assert offered_moves(luis.page(code)) == []
    advance(code, 1)
    page = ana.page(code)
    assert offered_moves(page) == []
    assert 'name="ply"' not in page


def test_the_seed_is_secret_until_the_end_but_its_fingerprint_is_not(ana):
    code = deal(ana, 1)
    page, record = ana.page(code), ana.get(f"/t/{code}/record.json")
    assert fingerprint(SEED) in page
    assert record.status_code == 403
    assert SEED not in page + record.text
    advance(code)
    assert ana.get(f"/t/{code}/record.json").json()["seed"] == SEED


def test_the_stored_snapshot_equals_the_replayed_log(ana):
    code = deal(ana, 1, 1, 1)
    while advance(code, 13).turn is not None:
        match = Match.objects.get(code=code)
        assert (
            snapshots.decode(match.snapshot, match.ply)
            == snapshots.build_snapshots(match.record())[-1]
        )


@pytest.mark.parametrize("damage", ["", "{}", "older"])
def test_a_bad_snapshot_is_rebuilt_from_the_log(ana, damage):
    code = deal(ana, 1)
    older = Match.objects.get().snapshot
    before = advance(code, 6)
    Match.objects.update(snapshot=older if damage == "older" else damage)
    assert table(code) == before
    assert advance(code, 1).ply == 7


def test_four_of_a_kind_before_any_card_is_explained(ana):
    moment = find_moment(lambda state, events: FourOfAKind in map(type, events), within=0)
    page = ana.page(deal(ana, 1, **moment))
    assert 'data-status="finished"' in page
    assert "Four of a kind wins the chica at once" in page


def test_a_bot_plays_the_last_card_of_a_hand_and_leads_the_next(ana):
    moment = find_moment(lambda state, _: state.ply == 40 and state.winner is None)
    code = deal(ana, 1, seed=moment["seed"], moves=moment["moves"][:-1])
    advance(code, 1)
    match = Match.objects.get(code=code)
    assert match.due_at is not None
    act(match)
    assert (table(code).ply, table(code).turn) == (41, 0)


def test_resigning_loses_the_match_and_playing_again_keeps_a_tally(ana):
    code = deal(ana, 3)
    assert "You resigned." in ana.act(code, "resign")
    again = code_in(ana.post(f"/t/{code}/rematch/").url)
    assert code_in(ana.post(f"/t/{code}/rematch/").url) == again
    assert (table(code).winner, table(again).tally, table(again).occupants[1].level) == (
        1,
        (0, 1),
        3,
    )


def test_the_heading_does_not_name_a_turn_that_will_pass(ana):
    page = ana.page(deal(ana, 3))
    assert "Your turn · Cuarenta</title>" in page
    assert '<h1 class="unseen">A match of Cuarenta</h1>' in page
