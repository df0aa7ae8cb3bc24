"""What must hold when the faults are over."""

import json
import subprocess
from collections import Counter

READ_MATCHES = """
import json
from game.tables.models import Match
from game.tables.snapshots import encode
from game.tables.table import rebuilt_snapshot
print(json.dumps({
    match.code: {
        "shown": [match.status, match.ply, match.version],
        "winner": match.winner,
        "log": list(match.moves.order_by("ply").values_list("ply", "text", "by_bot")),
        "snapshot_is_true": match.snapshot == encode(rebuilt_snapshot(match)),
    }
    for match in Match.objects.all()
}))
"""


READ_RATINGS = """
from itertools import pairwise
from game.ratings.models import Change, Rating
from game.ratings.settling import counts
from game.tables.models import Match, Seat
from game.tables.table import read_table
for match in Match.objects.filter(kind="rated", status="finished"):
    if match.rating_changes.count() != match.size * counts(read_table(match)):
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


async def problems_in(server, party):
    matches = json.loads(server.python(READ_MATCHES))
    problems = list(_lost_moves(party.acknowledged, matches))
    problems += server.python(READ_RATINGS).splitlines()
    # The last seekers may have been seated when their rivals had already gone home.
    rated = [tabs for code, tabs in party.paired.items() if matches[code]["winner"] is not None]
    if len(rated) < 2:
        problems.append("The strangers were not paired.")
    for tabs in party.tables + rated:
        found = [problem async for problem in _at_table(server, tabs, matches[tabs[0].code])]
        problems += [f"{tabs[0].code}: {problem}" for problem in found]
    if tracebacks := server.log.count("Traceback"):
        problems.append(f"The server's log has {tracebacks} tracebacks: see it with --log.")
    if (health := await party.tabs[0].get("/healthz")).status != 200:
        problems.append(f"The server did not recover: {health.text}")
    return problems


def _lost_moves(acknowledged, matches):
    for (code, ply), times in Counter(move[:2] for move in acknowledged).items():
        if times > 1:
            yield f"{code}: {times} moves were acknowledged for ply {ply}"
    for code, ply, move in acknowledged:
        if (times := matches[code]["log"].count([ply, move, False])) != 1:
            yield f"{code}: the move acknowledged at ply {ply} is in the log {times} times"


async def _at_table(server, tabs, match):
    status, ply, _ = match["shown"]
    if [entry[0] for entry in match["log"]] != list(range(ply)):
        yield "the log has a gap, or a move too many"
    if not match["snapshot_is_true"]:
        yield "the stored position is not that of the log"
    for tab in tabs:
        if (shown := [tab.status, tab.ply, tab.version]) != match["shown"]:
            yield f"a page shows {shown}, not {match['shown']}"
    if status != "finished":
        yield f"it stopped at ply {ply}"
        return
    record = (await tabs[0].get(f"{tabs[0].path}record.json")).text
    audit = subprocess.run(
        [server.command, "audit", "-"],
        input=record,
        env=server.environment,
        capture_output=True,
        text=True,
    )
    if audit.returncode or json.loads(audit.stdout)["winner"] != match["winner"]:
        yield f"its audit says {audit.stdout}"
