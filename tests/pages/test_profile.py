import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.pages import friend_results, profile_results
from game.pages.profile_matches import FINISHED_PER_PAGE, PLAYING_PER_PAGE
from game.pages.profile_results import WinsAndLosses
from game.players.models import Player
from game.rules import Ending, Played, replay
from game.rules.engine import chicas_won
from tests.daily.helpers import end, score, words
from tests.harness.factories import PlayerClient, advance, code_in, deal, table
from tests.replays.matches import finished, resigned, reviewed, whole_record


def listed(page, section):
    part = page.partition(f'<section id="{section}"')[2].partition("</section>")[0]
    return re.findall(r'class="listing match" href="/t/(\w+)/', part)


def test_an_empty_profile_invites_to_play_and_writes_nothing(ana):
    with CaptureQueriesContext(connection) as queries:
        page = ana.read("/me/")
    assert "You have not finished a match yet" in page
    assert 'action="/play/"' in page
    assert all(query["sql"].split()[0] == "SELECT" for query in queries)


def test_matches_come_in_pages_the_latest_first(ana, luis):
    over = [resigned(ana, ana, 1, plies=0) for _ in range(FINISHED_PER_PAGE + 1)][::-1]
    going = [*(deal(ana, 1) for _ in range(PLAYING_PER_PAGE)), ana.invite()][::-1]
    finished(luis, 1)
    first = ana.read("/me/")
    assert (listed(first, "finished"), listed(first, "playing")) == (over[:-1], going[:-1])
    older_going, older_over = re.findall(r'rel="next"\s+href="([^"#]+)', first)
    assert listed(ana.read(older_over), "finished") == over[-1:]
    assert listed(ana.read(older_going), "playing") == going[-1:]
    assert listed(ana.read("/me/?page=99&playing=x"), "finished") == over[-1:]


def test_a_result_is_told_from_the_players_own_side(ana, luis):
    last = table(finished(ana, luis))
    for guest, side in ((ana, 0), (luis, 1)):
        word, scores = "Won" if last.winner == side else "Lost", last.snapshot.state.scores
        assert f"{word}<b>{scores[side]}–{scores[1 - side]}</b>" in guest.read("/me/")


def test_a_match_of_several_chicas_is_scored_in_chicas(ana):
    won, lost = chicas_won(table(finished(ana, 1, rules="quito")).snapshot.state.chicas)
    assert f"{won}–{lost} in chicas" in words(ana.read("/me/"))


def test_a_loss_with_more_points_says_why(ana):
    end(deal(ana, 1), (38, 16), 1, Ending.FOUR_OF_A_KIND)
    assert "by four of a kind Lost 38–16" in words(ana.read("/me/"))


def test_daily_practice_does_not_count(ana):
    score(ana, 10)
    score(ana, 20, practice=1)
    assert profile_results.totals(ana.id)["played"] == 1


def test_friends_come_in_pages(ana):
    for number in range(friend_results.FRIENDS_PER_PAGE + 1):
        resigned(ana, ana, PlayerClient(f"Primo {number}"), plies=0)
    pages = [ana.read(f"/friends/?friends={n}").partition('id="friends"')[2] for n in (1, 2)]
    assert [page.count("<bdi>Primo") for page in pages] == [friend_results.FRIENDS_PER_PAGE, 1]


def test_results_against_levels_go_by_the_rivals_and_leave_out_tables_of_friends(ana, luis):
    won = table(finished(ana, 3)).winner == 0
    resigned(ana, ana, 3, assisted=True)
    resigned(ana, ana, 5, 1, 5)
    resigned(ana, 6, ana)
    finished(ana, 2, luis, 2)
    deal(ana, 4)
    played = {n: r for n, r in profile_results.against_levels(ana.id).items() if r.played}
    assert played == {
        3: WinsAndLosses(won, 2 - won, 1),
        5: WinsAndLosses(0, 1),
        6: WinsAndLosses(0, 1),
    }


def test_results_with_friends_tell_rivals_from_partners(ana, luis, rosa, pepe):
    resigned(luis, ana, luis)
    resigned(ana, luis, ana)
    resigned(luis, luis, ana)
    luis.name = "Lucho"
    resigned(rosa, ana, rosa, luis, 1)
    resigned(pepe, pepe, luis)
    deal(ana, pepe)
    friends = friend_results.with_friends(ana.id, 1).rows
    assert [(friend.name, friend.against, friend.together) for friend in friends] == [
        ("Lucho", WinsAndLosses(2, 1), WinsAndLosses(1, 0)),
        ("Rosa", WinsAndLosses(1, 0), WinsAndLosses()),
    ]
    assert "As rivals: won 2, lost 1 As partners: won 1, lost 0" in words(ana.read("/friends/"))


def test_the_chart_and_its_table_hold_the_players_own_figures(ana):
    accuracy = round(reviewed(finished(3, ana), {1: 0.3, 3: 0.3}).accuracies[1])
    resigned(ana, ana, 3, plies=0)
    firsts = [events[0] for _, events in replay(whole_record())]
    plays = [event.play for event in firsts if isinstance(event, Played) and event.seat == 1]
    caidas, limpias = sum(p.caida for p in plays), sum(p.limpia for p in plays)
    chart = ana.read("/me/").partition('id="history"')[2].partition("</section>")[0]
    assert re.findall(r"<td>(.*?)</td>", chart) == [
        *("0", "0", "–"),
        *map(str, (caidas, limpias, accuracy)),
    ]
    won = int(table(finished(3, 3)).winner == 1)
    totals = {
        "played": 2,
        "won": won,
        "caidas": caidas,
        "limpias": limpias,
        "missed": 0,
        "claimed": 0,
    }
    assert profile_results.totals(ana.id) == totals


def test_a_second_try_is_listed_but_not_counted(ana):
    code = finished(ana, 3)

    def statistics():
        parts = (profile_results.totals, profile_results.against_levels, profile_results.history)
        return [part(ana.id) for part in parts]

    before = statistics()
    again = code_in(ana.post(f"/t/{code}/replay/retry/", {"move": 41}).url)
    advance(again)
    assert statistics() == before
    assert listed(ana.read("/me/"), "finished") == [again, code]


@pytest.mark.parametrize("rounds", [1, 7])
def test_the_number_of_queries_is_fixed(ana, luis, rounds, django_assert_num_queries):
    for _ in range(rounds):
        reviewed(resigned(ana, ana, luis, plies=2))
        finished(ana, 2, 2, 2, rules="quito")
        deal(ana, luis)
    with django_assert_num_queries(14):
        ana.get("/me/")


def test_a_portrait_is_shown_at_the_tables_in_play_and_at_later_ones(ana, luis):
    before = deal(ana, luis)
    assert ana.post("/me/portrait/", {"portrait": 6, "next": "/me/"}).url == "/me/"
    after = code_in(ana.post("/play/").url)
    assert "portrait-6" in luis.read(f"/t/{before}/", headers={"HX-Request": "true"})
    assert table(after).occupants[0].portrait == 6
    assert ana.post("/me/portrait/", {"portrait": 99}).status_code == 400
    ana.post("/me/portrait/", {"portrait": 0})
    assert "portrait-6" not in luis.read(f"/t/{before}/", headers={"HX-Request": "true"})


def test_a_new_name_is_tidied_and_used_from_then_on(ana):
    ana.post("/me/", {"name": "  Ana   <b>María "})
    assert 'value="Ana &lt;b&gt;María"' in ana.get("/me/settings/").text
    assert table(code_in(ana.post("/play/").url)).occupants[0].name == "Ana <b>María"


@pytest.mark.parametrize(("name", "cause"), [(" ", "Type a name"), ("n" * 25, "too long")])
def test_a_bad_name_is_refused_and_stays_in_the_form(ana, name, cause):
    response = ana.post("/me/", {"name": name})
    assert response.status_code == 400
    assert cause in response.text
    assert f'value="{name}"' in response.text
    assert not Player.objects.exists()
