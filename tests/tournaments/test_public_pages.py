import csv
import gzip
import re
from collections import Counter
from io import StringIO
from itertools import product

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from game.tournaments import cache, urls
from game.tournaments.models import Entrant, Tournament, TournamentEvent
from tests.cuarenta_site.test_routes import routes
from tests.harness.factories import PlayerClient
from tests.tournaments.driver import TournamentDriver, players, text_of

pytestmark = pytest.mark.django_db
PAGES = ["", "tv/", "print/", "champion/", "log/", "entrants/", "entrants/1/", "games/1/"]


def look_again(tournament, page, language="en"):
    stamp = re.search(r'name="stamp" value="([^"]+)"', page)[1]
    headers = {"HX-Request": "true", "Accept-Language": language, "Accept-Encoding": "gzip"}
    return Client().get(tournament.path, {"stamp": stamp}, headers=headers)


def test_watchers_cost_one_query_each_and_one_rendering_for_each_change_and_language(
    tournament, monkeypatch
):
    page, rendered, render = tournament.read(), [], cache.render_to_string
    monkeypatch.setattr(cache, "render_to_string", lambda *a: rendered.append(a[0]) or render(*a))
    assert look_again(tournament, page).status_code == 204
    tournament.organiser.post(f"{tournament.path}games/1/result/", {"scores": "40-22"})
    answers = [look_again(tournament, page, language) for language in ("en", "es") * 5]
    updates = [gzip.decompress(answer.content).decode() for answer in answers]
    assert all("<b>22</b>" in update and "<html" not in update for update in updates)
    assert set(Counter(rendered).values()) == {2}
    assert "Semifinales" in updates[1] and "Semifinales" not in updates[0]
    with CaptureQueriesContext(connection) as queries:
        assert look_again(tournament, updates[0]).status_code == 204
    # The scores of games in play may have fallen due: that is two more, once a second for all.
    assert len(queries) in (1, 3)


@pytest.mark.parametrize("format", ["knockout", "round_robin", "groups"])
def test_every_page_holds_names_as_text_and_no_secret_from_the_list_to_the_champion(format):
    names = ["<script>x</script>", *(f"Pareja {number}" for number in range(6))]
    tournament = TournamentDriver(
        "\n".join(names), drawn=False, format=format, title="<i>Copa", third_place="on"
    )
    secrets = [
        *Entrant.objects.values_list("key", flat=True),
        Tournament.objects.get().organiser_key,
    ]

    def check():
        for page in PAGES:
            response = Client().get(tournament.path + page, follow=True)
            assert response.status_code == 200 or not tournament.winners(), page
            assert "<script>x" not in response.text and "<i>Copa" not in response.text, page
            assert not any(secret in response.text for secret in secrets), page
            assert 'content="noindex"' in response.text

    check()
    tournament.post("start/", in_order="on")
    check()
    for game in tournament.state()["games"]:
        tournament.score(game["id"])
    check()
    assert tournament.state()["status"] == "finished"


def test_opening_a_table_reads_no_list_again_and_makes_no_watcher_do_so(tournament):
    seated = tournament.sides(1, 4)
    tournament.read()
    with CaptureQueriesContext(connection) as queries:
        for player in seated:
            player.post(f"{tournament.path}games/1/play/")
        tournament.read()
    assert not [query for query in queries if "tournaments_place" in query["sql"]]


def test_a_long_round_robin_shows_one_round_at_a_time_except_on_paper():
    tournament = TournamentDriver(
        "\n".join(f"Pareja {number}" for number in range(20)), format="round_robin"
    )
    assert re.findall(r'id="game-(\d+)"', tournament.read("?round=2")) == [*map(str, range(11, 21))]
    assert tournament.read("print/").count('id="game-') == 190


@pytest.mark.parametrize(("query", "delimiter"), [("", ","), ("?semicolons", ";")])
def test_the_spreadsheet_has_its_accents_and_no_formula(query, delimiter):
    tournament = TournamentDriver('=1+1\nÑusta "la 1ª", Inés\n@SUM(A1)\n12-10', seats=2)
    tournament.score(1)
    body = Client().get(f"{tournament.path}results.csv{query}").content
    assert body.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(StringIO(body.decode("utf-8-sig")), delimiter=delimiter))
    assert rows[1] == [
        "1",
        "Semi-finals",
        "'=1+1",
        "'12-10",
        "40",
        "22",
        "1",
        "0",
        "'=1+1",
        "40–22",
    ]
    assert rows[2][2:4] == ['Ñusta "la 1ª", Inés', "'@SUM(A1)"]


@pytest.mark.parametrize("query", ["", "?semicolons"])
def test_no_cell_is_a_formula_whichever_separator_the_spreadsheet_expects(query):
    names = ["a;=1+1", "b,=1+1", 'c";=1+1;"', 'd", @SUM(A1)', '"=2+2', "e;", "-f", "g; +1,-1"]
    tournament = TournamentDriver(players(8), seats=2)
    for number, name in enumerate(names, 1):
        tournament.post(f"entrants/{number}/rename/", first=name)
    assert tournament.names() == names
    tournament.play_all()
    text = Client().get(f"{tournament.path}results.csv{query}").content.decode("utf-8-sig")
    for delimiter, quoting in product(",;", (csv.QUOTE_MINIMAL, csv.QUOTE_NONE)):
        rows = csv.reader(StringIO(text), delimiter=delimiter, quoting=quoting)
        assert not [cell for row in rows for cell in row if re.match(r'[ "]*[=+@-]', cell)]


def test_the_cache_keeps_the_latest_overview_of_each_tournament_within_a_bound(monkeypatch):
    # Room for two: each counts as 20, with 3 games and 4 entrants.
    monkeypatch.setattr(cache, "overviews", cache.LatestVersionCache(60))
    first = TournamentDriver()
    first.play_all()
    first.read()
    assert cache.overviews.size == 27
    for _ in range(3):
        TournamentDriver().read()
    assert cache.overviews.size == 54 and first.state()["champion"] == 1


def test_a_post_changes_nothing_that_is_not_the_posters(tournament):
    people = {
        "stranger": PlayerClient(),
        "other": tournament.player(2),
        "own": tournament.player(1),
    }
    own = {"rename/", "replace/", "withdraw/", "result/", "keep-score/", "play/", "call-off/"}
    form = {
        "title": "X",
        "entrants": "Sol y Mar",
        "name": "X",
        "first": "X",
        "scores": "40-2",
        "final": 3,
        "seed4": 1,
        "place": 0,
    }

    def standing():
        return (
            tournament.read("entrants/").partition("<main")[2],
            TournamentEvent.objects.count(),
            tournament.state(),
        )

    before = standing()
    for route in routes(urls.urlpatterns):
        if not route.startswith("/tournaments/<"):
            continue
        path = re.sub("<[^>]+>", "1", route.replace("<str:code>", tournament.code))
        for who, person in people.items():
            with transaction.atomic():
                response, after = person.post(path, form), standing()
                transaction.set_rollback(True)
            assert response.status_code < 500, (route, who)
            if not (who == "own" and route.split("/")[-2] + "/" in own):
                assert after == before and 'name="sure"' not in text_of(response), (route, who)
