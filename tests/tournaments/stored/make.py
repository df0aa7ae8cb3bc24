"""Writes 1.2.json: tournaments that release 1.2 ran, with what it showed for each.

Run it with pytest inside a checkout of 1.2. OUTPUT names the file, and EXTRA adds that many
tournaments of random sizes.
"""

import json
import os
import random
import re
from pathlib import Path

from tests.tournaments.cups import Cup

from game.tournaments.models import GameResult, Tournament

FIELDS = ["title", "format", "seats", "rules", "third_place", "order", "lot", "withdrawals"]


def play(tournament, first, second, points):
    for game in tournament.state()["games"]:
        if set(game["entrants"]) == {first, second}:
            scores = points if game["entrants"][0] == first else points[::-1]
            tournament.score(game["id"], "{}-{}".format(*scores))


def walkover_decides():
    tournament = Cup("Ana\nBeto\nCarla\nDarío", seats=2, format="round_robin", title="walkover")
    play(tournament, 1, 4, (40, 34))
    tournament.insist("entrants/4/withdraw/")
    play(tournament, 1, 2, (40, 20))
    play(tournament, 2, 3, (40, 30))
    play(tournament, 3, 1, (40, 36))
    return tournament


def at_random(title, format, count, games=1000):
    chance = random.Random(title)
    names = "\n".join(f"Jugador {number}" for number in range(1, count + 1))
    tournament = Cup(names, seats=2, format=format, title=title, third_place="on")
    for _ in range(games):
        state = tournament.state()["games"]
        game = next((g for g in state if not g["winner"] and None not in g["entrants"]), None)
        if game is None:
            break
        luck, scores = chance.random(), chance.sample([40, chance.choice([10, 20, 30])], 2)
        if luck < 0.06:
            tournament.insist(f"entrants/{chance.choice(game['entrants'])}/withdraw/")
        elif luck < 0.2:
            tournament.post(f"games/{game['id']}/result/", walkover=chance.randrange(2))
        else:
            tournament.score(game["id"], "{}-{}".format(*scores))
    return tournament


def dump(tournament):
    results = GameResult.objects.filter(tournament__code=tournament.code).order_by("game")
    return {
        "fields": Tournament.objects.values(*FIELDS).get(code=tournament.code),
        "results": dict(results.values_list("game", "result")),
        "state": tournament.state(),
        "standings": re.findall(r'<tr class="\w*" data-entrant="(\d+)"', tournament.read()),
    }


def test_make(db):
    made = [
        walkover_decides(),
        at_random("round robin", "round_robin", 7),
        at_random("knockout", "knockout", 6),
        at_random("groups", "groups", 13),
        at_random("knockout begun", "groups", 12, games=19),
        at_random("two groups over", "groups", 12, games=16),
        at_random("groups begun", "groups", 12, games=7),
    ]
    for number in range(int(os.environ.get("EXTRA", 0))):
        format = ("groups", "round_robin")[number % 3 == 0]
        made.append(at_random(f"random {number}", format, 2 + number % (20 if number % 3 else 7)))
    lines = (json.dumps(dump(each), ensure_ascii=False, separators=(",", ":")) for each in made)
    Path(os.environ["OUTPUT"]).write_text("[\n" + ",\n".join(lines) + "\n]\n", "utf-8")
