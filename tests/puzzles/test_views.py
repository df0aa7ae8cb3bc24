import re
from datetime import timedelta
from html import unescape

import pytest
from django.db import connection
from django.db.models import F
from django.test import Client
from django.test.utils import CaptureQueriesContext

from game.bots import solver
from game.bots.puzzles import Theme
from game.daily import clock
from game.players import player_data
from game.players.models import Player
from game.puzzles import lines, selection, services
from game.puzzles.catalogue import get_puzzles
from game.puzzles.explanations import THEME_NAMES
from game.puzzles.lines import PuzzleTry
from game.puzzles.models import PuzzleAttempt, PuzzleRating
from game.puzzles.scale import NEWCOMER
from game.web.exceptions import Refusal
from tests.harness.factories import offered_moves, shown_cards
from tests.puzzles.helpers import (
    HTMX,
    fail,
    find_puzzle,
    next_puzzle,
    post_move,
    right_moves,
    solve,
    wrong_move,
)

pytestmark = pytest.mark.django_db
EASY, HARD = find_puzzle(), find_puzzle(cards=5, face_up=False)


def ratings():
    attempts = PuzzleAttempt.objects.order_by("pk").values_list("solved", "rating_after")
    return list(attempts), list(PuzzleRating.objects.order_by("pk").values_list())


def a_day_passes():
    PuzzleAttempt.objects.update(due_at=F("due_at") - timedelta(days=1))


def test_a_newcomer_gets_an_open_hand_at_once_and_looking_stores_nothing(client):
    page = client.get("/puzzles/", follow=True).text
    puzzle = next_puzzle(client)
    assert next_puzzle(client) == puzzle
    assert set(puzzle.position.hands[1]) < shown_cards(client.get(f"/puzzles/{puzzle.id}/").text)
    assert offered_moves(page)
    assert not Player.objects.exists() and ratings() == ([], [])


@pytest.mark.parametrize("query", ["", "?solution=1&step=9&animate=1&autoplay=1"])
@pytest.mark.parametrize("headers", [{}, HTMX])
def test_the_page_is_the_same_whatever_the_solution(ana, monkeypatch, query, headers):
    def read():
        page = ana.get(f"/puzzles/{HARD.id}/{query}", headers=headers).text
        return re.sub(r'csrfmiddlewaretoken" value="\w+', "", page)

    page = read()
    assert shown_cards(page) == {*HARD.position.hands[0], *HARD.position.mesa}
    assert str(THEME_NAMES[HARD.theme]) not in page.partition("puzzle-themes")[0]
    rotated = [*HARD.first_moves.values()][1:] + [*HARD.first_moves.values()][:1]
    monkeypatch.setitem(
        vars(HARD), "first_moves", dict(zip(HARD.first_moves, rotated, strict=True))
    )
    assert read() == page


def test_a_right_move_brings_the_reply_and_nothing_later(ana):
    move = next(right_moves(HARD))
    page = post_move(ana, HARD, move).text
    reply = HARD.first_moves[move][1]
    assert [card for card in HARD.position.hands[1] if card in re.findall(r"\w+", page)] == [
        reply[:2]
    ]
    assert "Best move!" in page and ratings() == ([(None, None)], [])
    assert next_puzzle(ana) == HARD


@pytest.mark.parametrize("headers", [{}, HTMX])
def test_solving_raises_the_player_and_lowers_the_puzzle(ana, headers):
    page = solve(ana, EASY, headers=headers).text
    attempt = PuzzleAttempt.objects.get()
    assert "Solved!" in page and "Next puzzle" in page and f"+{attempt.points}<" in page
    assert (attempt.solved, attempt.theme, attempt.due_at) == (True, EASY.theme, None)
    assert attempt.rating_after > NEWCOMER.rating
    assert PuzzleRating.objects.get().rating < EASY.estimate


def test_without_scripts_links_lead_through_the_refutation_and_the_solution(ana):
    def follow(page, name):
        link = re.search(rf'id="{name}"[^>]*href="([^"]+)"', page)
        return link and ana.get(unescape(link[1])).text

    def walk(page):
        while later := follow(page, "step-next"):
            page = later
        assert "The count." in page or "Winner of the chica" in page
        return page

    page = walk(fail(ana, EASY, headers={}).text)
    assert "Not the best." in page
    assert "The solution." in walk(follow(page, "see-solution"))
    assert PuzzleAttempt.objects.get().rating_after < NEWCOMER.rating
    assert PuzzleRating.objects.get().rating > EASY.estimate


@pytest.mark.parametrize("first", [solve, fail])
def test_only_the_first_try_is_rated(ana, first):
    first(ana, EASY)
    rated = ratings()
    for again in (solve, fail):
        assert "already played this position" in again(ana, EASY).text
    ana.post(f"/puzzles/{EASY.id}/give-up/")
    for again in (solve, fail):
        ana.post(f"/puzzles/{EASY.id}/try-again/")
        ana.post(f"/puzzles/{EASY.id}/try-again/")
        assert "A repeat, not rated" in again(ana, EASY).text
    assert (ratings(), PuzzleAttempt.objects.get().tries) == (rated, 3)


def test_of_two_requests_that_read_the_same_position_only_one_is_saved(ana):
    ana.occupant()
    before = PuzzleTry(EASY)
    services.save_try(ana.id, before, before.after(wrong_move(EASY)))
    rated = ratings()
    with pytest.raises(Refusal):
        services.save_try(ana.id, before, before.after(wrong_move(EASY)))
    assert ratings() == rated


def test_giving_up_fails_the_puzzle_and_shows_the_solution(ana):
    post_move(ana, EASY, next(right_moves(EASY)))
    page = ana.post(f"/puzzles/{EASY.id}/give-up/", follow=True).text
    assert "The solution." in page and "data-autoplay" in page
    assert PuzzleAttempt.objects.get().solved is False


def test_failed_puzzles_come_back_between_new_ones_until_they_are_solved(ana):
    fail(ana, EASY)
    fail(ana, HARD)
    ana.post(f"/puzzles/{EASY.id}/try-again/")
    solve(ana, EASY)
    solve(ana, new := next_puzzle(ana))
    assert new not in (EASY, HARD)
    a_day_passes()
    for due, play in ((HARD, fail), (EASY, solve)):
        assert next_puzzle(ana) == due
        assert offered_moves(ana.get(f"/puzzles/{due.id}/").text)
        play(ana, due)
        solve(ana, new := next_puzzle(ana))
        assert new not in (EASY, HARD)
    a_day_passes()
    assert next_puzzle(ana) == HARD
    solve(ana, HARD)
    assert not PuzzleAttempt.objects.exclude(due_at=None).exists()


def test_puzzles_follow_the_player_and_their_own_ratings(ana):
    solve(ana, EASY)
    PuzzleAttempt.objects.update(rating_after=1700)
    assert 1400 < next_puzzle(ana).estimate < 1800
    PuzzleAttempt.objects.update(rating_after=3000)
    underrated = min(get_puzzles().values(), key=lambda each: each.estimate)
    PuzzleRating.objects.create(pk=underrated.id, rating=2900, deviation=50)
    assert next_puzzle(ana) == underrated


@pytest.mark.parametrize("theme", Theme)
def test_a_chosen_theme_lasts_from_one_puzzle_to_the_next(ana, theme):
    puzzle = next_puzzle(ana, f"?theme={theme}")
    assert puzzle.theme == theme
    action = re.search('hx-post="([^"]+)"', ana.read(f"/puzzles/?theme={theme}"))[1]
    page = ana.post(action, {"move": wrong_move(puzzle), "ply": 0}, headers=HTMX).text
    solution = re.search('id="see-solution"[^>]*href="([^"]+)"', unescape(page))[1]
    assert f'href="/puzzles/?theme={theme}">Next puzzle' in ana.read(solution)


def test_someone_who_has_done_them_all_is_told(ana, monkeypatch):
    solve(ana, EASY)
    monkeypatch.setattr(selection, "get_puzzles", lambda: {EASY.id: EASY})
    assert "You have done every puzzle." in ana.read(f"/puzzles/?theme={EASY.theme}")


def test_bad_input_is_explained_and_stores_nothing(client):
    assert "must be one of these" in unescape(client.get("/puzzles/?theme=x").text)
    assert client.get("/puzzles/0123456789/").status_code == 404
    assert client.post(f"/puzzles/{EASY.id}/move/").status_code == 400
    for move in ("nonsense", EASY.position.hands[1][0], "!7o", f"{wrong_move(EASY)}/1"):
        assert 'id="notice"' in post_move(client, EASY, move).text
    assert not Player.objects.exists()


def test_the_puzzle_of_the_day_is_the_same_for_all_and_can_be_shared(ana):
    today = selection.get_daily_puzzle(clock.today())
    days = [clock.today() + timedelta(days) for days in range(365)]
    assert len(set(map(selection.get_daily_puzzle, days))) == 365
    assert Client().get("/puzzles/daily/").url == f"/puzzles/{today.id}/"
    assert f'href="/puzzles/{today.id}/"' in ana.read("/daily/")
    page = unescape(solve(ana, today).text)
    assert (
        f"puzzle of the day. I solved it at the first try. Can you? http://testserver/puzzles/{today.id}/"
        in page
    )
    assert "You solved it." in ana.read("/daily/")
    assert offered_moves(Client().get(f"/puzzles/{today.id}/").text)


def test_no_request_searches_more_than_four_cards_each(ana, monkeypatch):
    move, moves, sizes, search = wrong_move(HARD), list(right_moves(HARD)), [], solver._search
    lines._evaluate.cache_clear()
    lines._best_line.cache_clear()

    def record(hand, rival_hand, *rest):
        sizes.append(len(hand) + len(rival_hand))
        return search(hand, rival_hand, *rest)

    monkeypatch.setattr(solver, "_search", record)
    post_move(ana, HARD, move)
    ana.post(f"/puzzles/{HARD.id}/try-again/")
    for number, move in enumerate(moves):
        post_move(ana, HARD, move, 2 * number)
    assert 0 < max(sizes) < 8


def test_queries_do_not_grow_with_a_history(ana):
    def count():
        with CaptureQueriesContext(connection) as queries:
            ana.get("/puzzles/", follow=True)
        return len(queries)

    fail(ana, EASY)
    count()
    few = count()
    for puzzle in list(get_puzzles().values())[-8:]:
        fail(ana, puzzle)
    assert count() == few


def test_a_merge_gives_the_history_and_the_rating_of_one_player(ana, luis, rosa):
    third = find_puzzle(cards=2)
    for first, second, both in ((ana, luis, luis), (rosa, rosa, None)):
        PuzzleRating.objects.all().delete()
        fail(first, EASY)
        solve(second, third)
        solve(first, HARD)
        if both:
            solve(both, EASY)
    player_data.merge(ana.id, luis.id)
    merged, alone = (
        list(
            PuzzleAttempt.objects.finished_by(each.id).values("puzzle_id", "solved", "rating_after")
        )
        for each in (luis, rosa)
    )
    assert merged == alone and len(merged) == 3


def test_history_is_exported_and_erased(ana):
    fail(ana, EASY)
    [row] = player_data.export(ana.id)["puzzles"]
    assert (row["puzzle"], row["solved"]) == (EASY.id, False)
    assert row["latest_moves"] == [wrong_move(EASY)]
    assert player_data.summary(ana.id) == ["1 puzzle"]
    for handler in reversed(player_data.HANDLERS):
        handler.erase(ana.id)
    assert not PuzzleAttempt.objects.exists()
