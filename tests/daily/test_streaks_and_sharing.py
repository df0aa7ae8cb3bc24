from datetime import date, timedelta

import pytest

from game.daily.history import get_history
from game.daily.models import Attempt, Day
from game.daily.sharing import share_text
from tests.daily.helpers import begin, score, shared, words
from tests.daily.moments import NOON
from tests.harness.factories import advance


@pytest.fixture
def play_days(ana, travel):
    def play(*days_ago):
        for back in days_ago:
            travel(NOON - timedelta(days=back))
            score(ana, 10 if back % 2 else -10)
        travel(NOON)

    return play


@pytest.mark.parametrize(
    ("days_ago", "streak", "best"),
    [((), 0, 0), ((2, 1, 0), 3, 3), ((2, 1), 2, 2), ((3, 2), 0, 2), ((5, 4, 3, 1, 0), 2, 3)],
)
def test_a_streak_counts_days_running_won_or_lost(ana, play_days, days_ago, streak, best):
    play_days(*days_ago)
    assert (get_history(ana.id).streak, get_history(ana.id).best_streak) == (streak, best)


def test_the_archive_does_not_mend_a_streak(ana, play_days):
    play_days(2, 0)
    score(ana, 10, date(2026, 12, 15))
    assert get_history(ana.id).streak == 1


def test_the_home_page_shows_the_daily_deal_only_while_it_waits(ana, play_days):
    assert "Daily deal #16" not in ana.read("/")
    play_days(2, 1)
    assert "Keep your streak of 2 going" in ana.read("/")
    begin(ana)
    assert "Finish your attempt" in ana.read("/")
    score(ana, 2)
    assert "Daily deal #16" not in ana.read("/")


def test_the_calendar_shows_my_days_and_links_no_future_one(ana, play_days):
    play_days(2, 1)
    score(ana, 40, date(2026, 12, 14), practice=1)
    score(ana, 6, date(2026, 12, 3))
    page = ana.read("/daily/archive/")
    assert "Played 2 Won 1 Streak 2" in words(page)
    assert "Monday, December 14: lost by 10" in words(page)
    assert "Thursday, December 3: won by 6 (practice)" in words(page)
    assert "/daily/2026-12-01/" in page
    assert "/daily/2026-12-17/" not in page


def test_the_calendar_turns_between_the_first_month_and_this_one(ana, travel):
    travel("2027-02-01T00:00-05:00")
    pages = [ana.read(f"/daily/archive/{month}/") for month in ("2026-12", "2027-01", "2027-02")]
    turns = [('rel="prev"' in page, 'rel="next"' in page) for page in pages]
    assert turns == [(False, True), (True, True), (True, False)]


def test_the_share_text_has_a_row_for_each_hand_and_a_square_for_each_deal():
    progress = [[(4, 0), (4, 0), (6, 8), (16, 8)], [(28, 8), (40, 10)]]
    attempt = Attempt(day_id=date(2026, 12, 25), counted=True, margin=30, progress=progress)
    assert share_text(attempt, par=-6, streak=3, link="LINK").splitlines() == [
        "Cuarenta #25",
        "I won 40–10 (+30) · par −6",
        "🟩⬜🟥🟩 16–8",
        "🟩🟩 40–10",
        "🔥 3 days running",
        "LINK",
    ]


def test_a_result_is_shared_in_the_players_language_with_its_own_days_link(ana, settings):
    settings.PUBLIC_ORIGIN = "https://cuarenta.example"
    hands = advance(begin(ana)).snapshot.state.hand_number
    Day.objects.update(par=4, par_scores=[40, 36])
    ana.cookies[settings.LANGUAGE_COOKIE_NAME] = "es"
    title, result, *grid, link = shared(ana).splitlines()
    assert (title, link) == ("Cuarenta #16", "https://cuarenta.example/daily/2026-12-16/?l=es")
    assert result.startswith(("Gané", "Perdí"))
    assert len(grid) == hands
    assert set("".join(grid)) <= set("🟩🟥⬜ –0123456789")
