import random
import re
import uuid
from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from game.pairing import grouping, services
from game.pairing.matchmaker import Matchmaker
from game.pairing.models import Seek
from game.players import permissions
from game.tables.models import Match, Seat
from game.tables.services import creation
from tests.harness.factories import (
    SEED,
    PlayerClient,
    advance,
    code_in,
    let_time_pass,
    run_due,
    seated,
    table,
)
from tests.harness.races import at_once
from tests.pairing.seekers import seek, table_of, wait
from tests.players.helpers import copy_of, sign_up

SECONDS = timedelta(seconds=1)
HTMX = {"HX-Request": "true"}


@pytest.fixture(autouse=True)
def _no_four_of_a_kind(monkeypatch):
    monkeypatch.setattr(creation, "new_seed", lambda: SEED)


def names(code):
    return [occupant.name or occupant.level for occupant in table(code).occupants]


def test_two_on_the_waiting_page_are_seated_at_once_and_once(ana, luis, rosa):
    seek(ana, ana)
    assert table_of(ana) is None
    assert 'data-looking="0"' in ana.read("/seek/")
    assert 'data-looking="1"' in luis.read("/seek/")
    seek(luis)
    code = table_of(ana)
    assert (table_of(luis), table(code).clock, table(code).status) == (code, 30, "playing")
    seek(rosa)
    assert code_in(seek(ana).url) == code_in(ana.post("/seek/cancel/").url) == code
    ana.page(code)
    assert 'data-looking="0" data-playing="1"' in rosa.read("/seek/")
    ana.act(code, "say", text="hola")
    assert table(code).talk == ()


def test_a_poll_that_began_before_stop_does_not_revive_the_seek(ana, monkeypatch):
    seek(ana)
    began = timezone.now()
    ana.post("/seek/cancel/")
    # The poll read the clock, and then waited for the database while the seek was stopped.
    monkeypatch.setattr(timezone, "now", lambda: began)
    assert not services.keep_alive(ana.id, looking=True)


def test_a_seek_lapses_with_its_page_and_a_cancelled_one_at_once(ana, luis, rosa):
    seek(ana)
    wait(30 * SECONDS)
    seek(luis)
    luis.post("/seek/cancel/")
    seek(rosa)
    assert not Match.objects.exists()
    assert "Find a rival" in ana.read("/seek/")
    assert "Looking for rivals" not in ana.told() + luis.told()


@pytest.mark.parametrize("accepts", [True, False])
def test_someone_playing_a_bot_is_called_and_nothing_begins_without_them(ana, luis, accepts):
    seek(ana)
    solo = code_in(ana.post("/play/").url)
    assert "/seek/alive/" in ana.told()
    ana.post("/seek/alive/")
    seek(luis)
    assert "15 seconds to accept" in ana.told()
    assert "Calling them" in luis.read("/seek/")
    wait((5 if accepts else 16) * SECONDS, luis, *[ana] * accepts)
    assert table(solo).status == "playing"
    if accepts:
        assert table_of(ana) == table_of(luis) is not None
    else:
        assert "did not answer" in ana.told()
        assert "Looking for rivals" in luis.read("/seek/")
        assert Match.objects.count() == 1


def test_the_nearest_rating_comes_first_and_the_range_widens(ana, luis, rosa, pepe):
    for person, rating in ((ana, 1500), (luis, 1900), (rosa, 1400), (pepe, 1450)):
        person.post("/seek/", {"name": person.name})
        Seek.objects.filter(player=person.id).update(rating=rating)
    Matchmaker().step()
    assert (names(table_of(ana)), table_of(luis)) == (["Ana", "Pepe"], None)
    wait(8 * SECONDS, luis, rosa)
    assert names(table_of(luis)) == ["Luis", "Rosa"]


def test_rated_and_unrated_do_not_mix_but_each_is_shown_the_other(ana, luis):
    assert "needs an account" in seek(luis, rated="on").text
    sign_up(ana)
    seek(ana, rated="on")
    seek(luis)
    assert table_of(ana) is None
    assert "not rated</b>" in ana.read("/seek/")
    seek(ana)
    assert table(table_of(ana)).kind == "paired"


def test_two_friends_sit_opposite_each_other(ana, luis, rosa, pepe):
    seek(rosa, pepe, seats=4)
    link = link_for_a_partner(ana)
    seek(lola := PlayerClient("Lola"), seats=4)
    assert not Match.objects.exists()
    wait(60 * SECONDS, rosa, pepe, lola)
    assert "Ana wants you" in luis.read(link)
    luis.post(link, {"name": "Luis"})
    assert PlayerClient().post(link).status_code == 404
    assert "your partner to come back" in luis.read("/seek/")
    assert 'data-looking="3"' in ana.read("/seek/")
    Matchmaker().step()
    assert sorted(names(table_of(luis))[::2]) == ["Ana", "Luis"]


def link_for_a_partner(person):
    seek(person, together=1)
    return re.search(r"http://testserver(/seek/with/\w+/)", person.read("/seek/"))[1]


@pytest.mark.parametrize("path", ["/seek/cancel/", "/seek/", "/me/delete/"])
def test_whoever_loses_their_partner_is_told_until_they_have_another(ana, luis, rosa, path):
    luis.post(link := link_for_a_partner(ana))
    luis.post(path, {"confirm": "on"})
    page = ana.read("/seek/", headers=HTMX)
    assert "Your partner has stopped" in page
    assert "Look without your partner" in page
    assert "Your partner has stopped" in ana.told()
    assert "Your partner has stopped" not in luis.told()
    rosa.post(link)
    assert "Your partner has stopped" not in ana.read("/seek/") + ana.told()


def test_the_home_page_leads_a_pair_back_to_its_wait(ana, luis):
    luis.post(link_for_a_partner(ana))
    assert 'action="/seek/"' not in ana.read("/")
    assert "Looking now" not in ana.read("/")


def test_someone_who_went_to_send_the_link_is_called_back_and_goes_on_looking(ana, luis):
    link = link_for_a_partner(ana)
    wait(60 * SECONDS)
    ana.post("/seek/alive/")
    luis.post(link)
    assert "Your partner is waiting" in ana.told()
    assert "Looking for rivals" in ana.read("/seek/")
    assert "/seek/alive/" in ana.told()


def test_a_seek_that_lapsed_on_another_page_says_so_once(ana):
    seek(ana)
    wait(30 * SECONDS)
    ana.post("/seek/alive/")
    assert "We stopped looking" in ana.told()
    ana.get("/seek/")
    ana.post("/seek/alive/")
    assert "We stopped looking" not in ana.told()


def test_the_wait_leads_to_a_table_that_has_ended_only_if_it_never_led_there(ana, luis):
    seek(ana, luis)
    ana.act(code := table_of(ana), "resign")
    assert table_of(ana) is None
    assert [table_of(luis), table_of(luis)] == [code, None]
    # The waiting page may have asked again before it was left.
    assert code in luis.get("/seek/", headers=HTMX)["HX-Redirect"]


def test_the_bot_to_wait_with_is_of_the_players_own_level(ana):
    ana.post("/play/", {"level": 5})
    seek(ana)
    assert 'name="level" value="5"' in ana.read("/seek/")


def played_as_a_pair(ana, luis, rosa, pepe):
    luis.post(link := link_for_a_partner(ana), {"name": "Luis"})
    seek(rosa, pepe, seats=4)
    rosa.act(code := table_of(ana), "resign")
    return code, link


def find_another(person, code):
    form = re.search(r'action="/seek/">(.*?)</form>', person.page(code), re.S)[1]
    person.post("/seek/", dict(re.findall(r'name="(\w+)" value="([^"]*)"', form)))
    Matchmaker().step()


def test_a_pair_stays_together_for_its_next_rivals(ana, luis, rosa, pepe):
    code, link = played_as_a_pair(ana, luis, rosa, pepe)
    assert luis.get(link).url == "/seek/"
    for person in (ana, ana, rosa, pepe):
        find_another(person, code)
    seek(PlayerClient("Lola"), seats=4)
    assert "your partner to come back" in ana.read("/seek/")
    find_another(luis, code)
    assert table_of(ana) != code
    assert sorted(names(table_of(ana))[::2]) == ["Ana", "Luis"]


def test_nobody_is_left_waiting_for_a_partner_who_has_gone(ana, luis, rosa, pepe):
    code, _ = played_as_a_pair(ana, luis, rosa, pepe)
    find_another(ana, code)
    assert "Look without your partner" in ana.read("/seek/")
    seek(ana, seats=4)
    find_another(luis, code)
    for person in (ana, luis):
        assert "Looking for rivals" in person.read("/seek/", headers=HTMX)


def test_a_partner_who_was_blocked_is_not_kept(ana, luis, rosa, pepe):
    code, _ = played_as_a_pair(ana, luis, rosa, pepe)
    permissions.block(ana.id, luis.id, "Luis")
    for person in (luis, ana, rosa, pepe):
        find_another(person, code)
    assert table_of(ana) is None


def test_the_number_that_told_two_namesakes_apart_does_not_stick(ana):
    seek(ana, other := PlayerClient("Ana"))
    code = table_of(ana)
    assert "Ana 2" in ana.page(code)
    ana.act(code, "resign")
    find_another(other, code)
    assert 'name="name" value="Ana"' in other.read("/seek/")


def test_whoever_stops_looking_too_late_is_told_why_they_are_at_a_table(ana, luis):
    seek(ana, luis)
    assert "had already begun" in ana.post("/seek/cancel/", follow=True).text


def test_whoever_is_sent_back_to_an_old_match_is_told_why(ana, luis):
    code = seated(ana, luis, kind="paired", public=True)
    assert "still in this match" not in ana.read("/seek/")
    Match.objects.update(created_at=timezone.now() - timedelta(days=1))
    assert code_in(ana.post("/seek/").url) == code
    assert "still in this match" in ana.page(code)
    assert "still in this match" in luis.read("/seek/")


def test_bots_fill_the_gaps_only_after_a_while_and_for_those_who_agree(ana, luis, rosa):
    seek(ana, luis, rosa, seats=4)
    assert ana.post("/seek/bots/").status_code == 409
    wait(21 * SECONDS, ana, luis, rosa)
    for person in (ana, luis):
        assert not Match.objects.exists()
        person.post("/seek/bots/")
        Matchmaker().step()
    assert names(table_of(ana))[:2] == ["Ana", "Luis"]
    assert all(occupant.level for occupant in table(table_of(ana)).occupants[2:])
    assert table_of(rosa) is None


@pytest.mark.parametrize("how", ["clock", "resign", "stand-in"])
def test_a_match_in_which_someone_never_plays_is_called_off(ana, luis, how):
    code = seated(ana, luis, kind="paired", clock=30 * (how != "stand-in"), public=True)
    advance(code, 1)
    let_time_pass(code, 60 * SECONDS)
    if how == "clock":
        run_due(code)
    else:
        (luis if how == "resign" else ana).act(code, how)
    assert (table(code).ending, table(code).winner, table(code).ply) == ("called_off", None, 1)
    assert "Luis dropped out before everyone had played" in ana.page(code)
    for person in (ana, luis):
        assert "Called off" in (page := person.read("/me/"))
        assert 'class="totals"' not in page
    assert "dropped out" in ana.read(f"/t/{code}/replay/?step=9")


def test_a_repeated_leaver_waits_longer(ana, luis):
    for _ in range(3):
        ana.act(seated(ana, luis, kind="paired"), "resign")
    seek(ana, luis)
    assert "for you in 60 seconds" in ana.read("/seek/")
    wait(59 * SECONDS, ana, luis)
    assert table_of(ana) is None
    wait(2 * SECONDS, ana, luis)
    assert table_of(ana)


def test_workers_and_tabs_that_race_seat_everyone_exactly_once(transactional_db):
    people = [PlayerClient(f"Primo {number}") for number in range(8)]
    for person in people:
        person.post("/seek/", {"name": person.name})
    tabs = (partial(copy_of(person).post, "/seek/") for person in people[:3])
    at_once(Matchmaker().step, Matchmaker().step, *tabs)
    Matchmaker().step()
    assert sorted(Seat.objects.values_list("player", flat=True)) == sorted(p.id for p in people)


@pytest.mark.parametrize("seed", range(30))
def test_any_crowd_makes_only_proper_tables(seed):
    dice, now, seeks = random.Random(seed), timezone.now(), []
    for number in range(dice.randrange(2, 25)):
        party = str(number) if dice.random() < 0.3 else ""
        terms = {"seats": 4 if party else dice.choice((2, 4)), "rated": dice.random() < 0.3}
        seeks += [
            Seek(
                player_id=uuid.uuid4(),
                party=party,
                rating=dice.gauss(1500, 200),
                since=now - dice.randrange(20) * SECONDS,
                with_bots=terms["seats"] == 4 and dice.random() < 0.4,
                **terms,
            )
            for _ in range(dice.choice((1, 2, 2)) if party else 1)
        ]
    blocks = {frozenset(s.pk for s in dice.sample(seeks, 2)) for _ in range(8)}
    tables = [grouping.assign_seats(each) for each in grouping.group_seeks(seeks, blocks, now)]
    everyone = [each.pk for seats in tables for each in seats if each]
    assert len(everyone) == len(set(everyone))
    for seats in tables:
        people = [each for each in seats if each]
        assert {(each.seats, each.rated) for each in people} == {(len(seats), people[0].rated)}
        assert len(people) == len(seats) or (len(people) > 1 and all(p.with_bots for p in people))
        for seat, one in enumerate(seats):
            assert not (one and one.party) or seats[(seat + 2) % 4].party == one.party
        for one in people:
            met = (other for other in people if not one.party or other.party != one.party)
            assert not any(frozenset((one.pk, other.pk)) in blocks for other in met)


def test_nobody_meets_someone_whom_they_blocked_or_who_blocked_them(ana, luis, rosa):
    ana.occupant()
    permissions.block(luis.occupant().player, ana.id, "Ana")
    seek(ana, luis)
    wait(60 * SECONDS, ana, luis)
    assert table_of(ana) is None
    seek(rosa)
    assert table_of(rosa)
