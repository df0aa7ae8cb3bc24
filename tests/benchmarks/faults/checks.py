"""What must hold when the faults are over."""

import json
import sqlite3
import subprocess
from collections import Counter
from contextlib import closing

READ_MATCHES = """
import json
from game.tables.models import Match
from game.tables.snapshots import encode
from game.tables.table import rebuild_snapshot
print(json.dumps({
    match.code: {
        "shown": [match.status, match.ply, match.version],
        "winner": match.winner,
        "log": list(match.moves.order_by("ply").values_list("ply", "text", "by_bot")),
        "snapshot_matches_log": (
            match.status == "waiting" or match.snapshot == encode(rebuild_snapshot(match))
        ),
    }
    for match in Match.objects.all()
}))
"""


READ_RATINGS = """
from itertools import pairwise
from game.ratings.models import RatingChange, Rating
from game.ratings.services import is_rated
from game.tables.models import Match, Seat
from game.tables.table import read_table
for match in Match.objects.filter(kind="rated", status="finished"):
    if match.rating_changes.count() != match.size * is_rated(read_table(match)):
        print(f"{match.code}: it is not rated exactly once for each player")
    if match.ending in ("time", "abandoned"):
        print(f"{match.code}: an outage cost someone the match")
for rating in Rating.objects.all():
    steps = list(rating.changes.order_by("pk").values_list("before", "after"))
    ends = [after for _, after in steps]
    if ends[-1:] not in ([], [rating.rating]) or ends[:-1] != [before for before, _ in steps[1:]]:
        print(f"{rating}: its changes do not add up")
    own = Match.objects.filter(kind="rated", size=rating.seats, seats__player=rating.player)
    for one, other in pairwise(own.order_by("created_at")):
        if not one.finished_at or one.finished_at > other.created_at:
            print(f"{one.code} and {other.code}: one player had both tables at once")
"""


async def find_problems(server, players):
    matches = json.loads(server.python(READ_MATCHES))
    problems = list(lost_moves(players.acknowledged, matches))
    problems += server.python(READ_RATINGS).splitlines()
    # The last seekers may have been seated after their rivals had stopped playing.
    rated = players.rated_tables.items()
    rated = [tabs for code, tabs in rated if matches[code]["winner"] is not None]
    if len(rated) < 2:
        problems.append("The strangers were not paired.")
    tables = players.tables + rated
    for tabs in tables:
        match = matches[tabs[0].code]
        found = [*problems_in_log(match), *_problems_on_pages(tabs, match, players.closed_tabs)]
        problems += [f"{tabs[0].code}: {problem}" for problem in found]
    problems += await _audit(server, tables, matches)
    if tracebacks := server.log.count("Traceback"):
        problems.append(f"The server's log has {tracebacks} tracebacks: see it with --log.")
    if (health := await players.tabs[0].get("/healthz")).status != 200:
        problems.append(f"The server did not recover: {health.text}")
    if not server.postgres:
        with closing(sqlite3.connect(server.data_dir / "cuarenta.sqlite3")) as connection:
            if (result := connection.execute("PRAGMA integrity_check").fetchall()) != [("ok",)]:
                problems.append(f"The database is damaged: {result}")
    return problems


def lost_moves(acknowledged, matches):
    for (code, ply), times in Counter(move[:2] for move in acknowledged).items():
        if times > 1:
            yield f"{code}: {times} moves were acknowledged for ply {ply}"
    for code, ply, move in acknowledged:
        log = matches[code]["log"] if code in matches else []
        if (times := log.count([ply, move, False])) != 1:
            yield f"{code}: the move acknowledged at ply {ply} is in the log {times} times"


def problems_in_log(match):
    _, ply, _ = match["shown"]
    if [entry[0] for entry in match["log"]] != list(range(ply)):
        yield "the log has a gap, or a move too many"
    if not match["snapshot_matches_log"]:
        yield "the stored position is not that of the log"


def _problems_on_pages(tabs, match, closed_tabs):
    status, ply, version = match["shown"]
    if status != "finished":
        yield f"the match stopped at ply {ply}"
    for tab in tabs:
        # The version can still rise after a match ends, which a closed page does not see.
        expected = [status, ply, tab.version if tab in closed_tabs else version]
        if (shown := [tab.status, tab.ply, tab.version]) != expected:
            yield f"a page shows {shown}, not {expected}"


async def _audit(server, tables, matches):
    finished = [tabs[0] for tabs in tables if matches[tabs[0].code]["shown"][0] == "finished"]
    records = [(await tab.get(f"{tab.path}record.json")).text for tab in finished]
    audit = subprocess.run(
        [server.command, "audit", "-"],
        input="\n".join(records),
        env=server.environment,
        capture_output=True,
        text=True,
    )
    reports = list(map(json.loads, audit.stdout.splitlines()))
    if len(reports) != len(finished):
        return [f"The audit read {len(reports)} of {len(finished)} records: {audit.stderr}"]
    return [
        f"{tab.code}: its audit says {report}"
        for tab, report in zip(finished, reports, strict=True)
        if "error" in report or report["winner"] != matches[tab.code]["winner"]
    ]
