"""What people stored with any release opens whole in this one. Never change the stored files."""

import json
import shutil
import sqlite3
from contextlib import closing
from html import unescape
from io import StringIO
from pathlib import Path

import httpx
import pytest
from django.core.management import call_command

from game.rules import PRESETS
from tests.harness.factories import offered_moves, shown_cards
from tests.harness.operator import Operator
from tests.harness.server import Server

DATABASES = sorted((Path(__file__).parent / "stored").glob("*.sqlite3"))
# As 1.0 wrote them.
RELEASED_COOKIES = {"prefs": "deck:french|pace:normal|sound:on|banter:on", "lessons": "match.run"}


def test_the_models_have_their_migrations_and_a_stored_database(db):
    call_command("makemigrations", check=True, dry_run=True, stdout=(out := StringIO()))
    assert "No changes" in out.getvalue()
    assert DATABASES


@pytest.mark.parametrize("database", DATABASES, ids=lambda path: path.stem)
def test_a_released_database_opens_whole_after_migrating(database):
    then = json.loads(database.with_suffix(".json").read_text("utf-8"))
    server = Server(CUARENTA_BOT_DELAY="60")
    shutil.copy(database, server.folder / "cuarenta.sqlite3")
    (server.folder / "secret_key").write_text(then["secret_key"])
    # Clean-up would rightly delete a waiting room or a bare list that is as old as the release.
    server.python(
        "from django.core.management import call_command; call_command('migrate', verbosity=0)\n"
        "from tests.harness.factories import *; from game.tournaments.models import *\n"
        "from game.scorekeeper.models import Scoresheet\n"
        "for each in (Match, Tournament, Scoresheet):\n"
        "    each.objects.update(updated_at=timezone.now())"
    )
    cookies = {"guest": then["cookie"], **RELEASED_COOKIES}
    options = {"base_url": server.url, "trust_env": False, "timeout": 30}
    with server, httpx.Client(cookies=cookies, **options) as ana:
        for path, words in then["pages"].items():
            assert words in unescape(ana.get(path).raise_for_status().text), path
        for code, record in then["records"].items():
            # An option that came later has its default.
            record["rules"] = PRESETS["clasico"].options() | record["rules"]
            assert ana.get(f"/t/{code}/record.json").json().items() >= record.items()

        # The settings and lessons were the browser's, and now follow the player.
        with httpx.Client(**options) as same_player:
            same_player.cookies["guest"] = then["cookie"]
            data = same_player.get("/me/data.json").json()
        assert (data["settings"]["deck"], data["lessons"]) == ("french", ["match", "run"])
        assert data.items() >= then.get("data", {}).items()

        playing = then["playing"]
        page = ana.get(url := f"/t/{playing['code']}/").text
        assert sorted(shown_cards(page)) == playing["cards"]
        assert offered_moves(page) == playing["moves"]
        form = {"move": playing["moves"][0], "ply": playing["ply"]}
        ana.post(f"{url}move/", data=form | {"csrfmiddlewaretoken": ana.cookies["csrftoken"]})
        assert f'data-ply="{playing["ply"] + 1}"' in ana.get(url).text

        now = server.python(
            "import json; a = Attempt.objects.get(); r = Review.objects.get()\n"
            "print(json.dumps([str(a.day_id), a.margin, a.day.par, r.accuracies]))"
        )
        assert json.loads(now) == [*then["attempt"].values(), then["review"]]

        # An old review gets reasons for its mistakes, which can be practised.
        code = server.python("print(Review.objects.get().match.code)").strip()
        assert '<p class="why">' in ana.get(f"/t/{code}/replay/").text
        answer = {"answer": 1, "csrfmiddlewaretoken": ana.cookies["csrftoken"]}
        assert "onward" in ana.post(f"/t/{code}/replay/practice/1/", data=answer).text


def test_the_notices_challenges_and_staff_rights_of_1_2_survive_the_moves_between_apps(tmp_path):
    stored = Path(__file__).parent / "stored"
    shutil.copy(stored / "1.2.sqlite3", tmp_path / "cuarenta.sqlite3")
    (tmp_path / "secret_key").write_text(
        json.loads((stored / "1.2.json").read_bytes())["secret_key"]
    )
    with closing(sqlite3.connect(tmp_path / "cuarenta.sqlite3")) as database, database:
        database.executescript("""
            DELETE FROM players_notice;
            INSERT INTO players_notice
                ("to", topic, text, "values", label, path, standing, expires_at)
            SELECT (SELECT id FROM players_player WHERE name LIKE 'Luis%'), 'table:' || code,
                '%(name)s challenges you to a match.', '{"name": "Ana"}',
                'See', '/', '', '2026-01-01'
            FROM tables_match WHERE status = 'waiting';
            INSERT INTO auth_user_user_permissions (user_id, permission_id)
            SELECT auth_user.id, auth_permission.id FROM auth_user, auth_permission
            WHERE codename = 'change_circle';
        """)
    operator = Operator(tmp_path)
    operator.does("migrate", "--no-backup")
    found = operator.asks(
        "print(Notice.objects.get().text, Challenge.objects.get().recipient.name[:4],"
        " User.objects.get().has_perm('family.change_circle'))"
    )
    assert found == "Ana challenges you to a match. Luis True"
