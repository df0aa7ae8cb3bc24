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


async def problems_in(server, party):
    matches = json.loads(server.python(READ_MATCHES))
    problems = list(_lost_moves(party.acknowledged, matches))
    for tabs in party.tables:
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
