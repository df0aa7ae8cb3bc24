from datetime import timedelta

import pytest
from django.utils import timezone

from game.pages.cleanup import CleanupJob
from game.scorekeeper.models import Scoresheet
from game.tournaments.models import Tournament
from tests.tournaments.driver import TournamentDriver

pytestmark = pytest.mark.django_db


def clean_up_after(days):
    for model in (Tournament, Scoresheet):
        model.objects.update(updated_at=timezone.now() - timedelta(days=days))
    CleanupJob().step()


def test_a_tournament_goes_after_90_days_only_if_nothing_was_ever_played():
    unused = [TournamentDriver(drawn=False), TournamentDriver()]
    unused[1].post("games/1/keep-score/")
    used = decided_count, taken_back, reported, given_up, online, scored = [
        TournamentDriver() for _ in range(6)
    ]
    decided_count.score(1)
    taken_back.score(1)
    taken_back.insist("games/1/reopen/")
    reported.score(1, by=reported.player(1))
    given_up.insist("entrants/1/withdraw/")
    online.table(1, *online.sides(1, 4))
    sheet = scored.post("games/1/keep-score/").request["PATH_INFO"]
    scored.organiser.post(sheet, {"call": "caida:0"})
    assert "deleted after 90 days" in unused[0].read() and "90 days" in unused[0].organiser.read(
        "/about/"
    )
    assert "deleted after" not in decided_count.read()
    clean_up_after(89)
    assert Tournament.objects.count() == 8
    clean_up_after(91)
    assert set(Tournament.objects.values_list("code", flat=True)) == {
        tournament.code for tournament in used
    }
    assert Scoresheet.objects.get().get_absolute_url() == sheet


def test_a_scorekeeper_goes_after_30_days_only_if_no_chica_was_won(ana):
    def sheet(*taps, **form):
        path = ana.post("/scorekeeper/", form).url
        for tap in taps:
            ana.post(path, tap)
        return path

    win = {"call": "four_of_a_kind:0"}
    unused = [sheet(), sheet({"call": "caida:0"}), sheet(win, {"undo": ""})]
    used = [sheet(win), sheet(win, chicas_to_win=2)]
    assert "deleted after 30 days" in ana.read(unused[0])
    assert "deleted after" not in ana.read(used[1])
    clean_up_after(29)
    assert Scoresheet.objects.count() == 5
    clean_up_after(31)
    assert [ana.get(path).status_code for path in unused + used] == [404, 404, 404, 200, 200]
