"""`python -m tests.cuarenta_site.stored.make NAME` stores this version's database, with its facts.

Run it once for a release whose schema differs from the last. Never make an old one again.
"""

import json
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.conf import settings
from django.core.management import call_command

from game.daily.jobs import ParJob
from game.daily.models import Attempt, Day
from game.jobs import pools
from game.replays.jobs import ReviewJob
from game.replays.models import Review, Upload
from game.rules import PRESETS
from game.tables.models import Match
from tests.daily.helpers import begin, circle_of
from tests.harness.factories import (
    PlayerClient,
    advance,
    code_in,
    deal,
    offered_moves,
    shown_cards,
    table,
)
from tests.notifications.helpers import choose
from tests.players.helpers import sign_up
from tests.puzzles.helpers import find_puzzle, solve

ENTRANTS = "Los Tigres\nLos Cóndores\nLas Cumbres"


def fill():
    ana, luis = PlayerClient("Ana"), PlayerClient("Luis Ñ 🎉")
    finished = deal(ana, 3, seed="01" * 32)
    advance(finished)
    ana.post(f"/t/{finished}/replay/review/")
    ana.post("/replay/", {"text": ana.get(f"/t/{finished}/record.json").text})
    playing = deal(ana, luis, 2, 5, seed="02" * 32, rules=PRESETS["quito"])
    advance(playing, 45)
    advance(playing, -table(playing).turn % 4)
    luis.act(playing, "say", text="¡Ya te caigo!")
    luis.post("/me/portrait/", {"portrait": 6})
    waiting = ana.invite(seats=4)
    daily = begin(ana)
    advance(daily)
    circle = circle_of(ana, luis, title="Los primos")
    while Day.objects.filter(par=None).exists():
        ParJob().step()
    while Review.objects.filter(accuracies__isnull=True).exists():
        ReviewJob().step()
    pools.close_all()

    sign_up(ana)
    rated = code_in(ana.post("/ratings/play/").url)
    ana.act(rated, "resign")
    ana.post(f"{circle}table/settings/", {"seats": 2, "weekday": 6, "time": "18:00"})
    ana.post(f"{circle}table/")
    luis.act(code_in(luis.post(f"{circle}table/").url), "resign")
    cup = ana.post(
        "/tournaments/", {"title": "Copa", "format": "knockout", "entrants": ENTRANTS}
    ).url
    cup = "/".join(cup.split("/")[:3]) + "/"
    ana.post(f"{cup}start/")
    solve(ana, find_puzzle())
    choose(ana, zone="Europe/Madrid", quiet_from=22, quiet_until=7)

    data = json.loads(ana.download())
    attempt, page = Attempt.objects.get(), ana.page(playing)
    return {
        "cookie": ana.cookies["guest"].value,
        "secret_key": settings.SECRET_KEY,
        "records": {code: ana.get(f"/t/{code}/record.json").json() for code in (finished, daily)},
        "playing": {
            "code": playing,
            "ply": Match.objects.get(code=playing).ply,
            "cards": sorted(shown_cards(page)),
            "moves": offered_moves(page),
        },
        "attempt": {"day": str(attempt.day_id), "margin": attempt.margin, "par": attempt.day.par},
        "review": Review.objects.get().accuracies,
        "data": {name: data[name] for name in ("puzzles", "notifications")},
        "pages": {
            f"/t/{playing}/": "¡Ya te caigo!",
            f"/t/{waiting}/": 'data-status="waiting"',
            f"/t/{finished}/replay/": "Piquero",
            Upload.objects.get().get_absolute_url(): "Piquero",
            f"/daily/{attempt.day_id}/": f"#{attempt.number}",
            circle: "Luis Ñ 🎉",
            "/me/": finished,
            "/account/": "Ana77",
            "/players/ana77/": rated,
            f"{circle}table/": "1–0",
            cup: "Los Cóndores",
        },
    }


if __name__ == "__main__":
    settings.ALLOWED_HOSTS.append("testserver")
    call_command("migrate", verbosity=0)
    path = Path(__file__).with_name(sys.argv[1])
    Path(f"{path}.json").write_text(json.dumps(fill(), ensure_ascii=False) + "\n", "utf-8")
    with closing(sqlite3.connect(settings.DATABASES["default"]["NAME"])) as database:
        database.execute("PRAGMA page_size = 512")
        database.execute("VACUUM INTO ?", [f"{path}.sqlite3"])
