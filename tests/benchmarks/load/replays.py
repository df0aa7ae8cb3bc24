"""What a step of a replay costs, in a short match and in a very long one."""

import json
import random

from game.bots.review import Decision, Grade
from game.rules import Record, Ruleset, play, seat_view, start
from tests.harness.http_client import Visitor

from .meters import Figure, Meter

SHORT, LONG, ROUNDS, STEPS = 120, 1000, 10, 50
# Hardly anything pays, so that a match is long.
RULES = Ruleset(ronda=0, four_of_a_kind_wins=False, count_stops_at=30, chicas_to_win=3)


def store(moves, graded):
    """From inside `cuarenta shell`: a match resigned after that many moves, and its review."""
    from game.replays.models import Review
    from game.tables.models import Match
    from game.tables.services.absences import resign
    from tests.harness.factories import PlayerClient, deal, timezone

    record, ana = long_record(moves), PlayerClient("Ana")
    code = deal(ana, 1, seed=record.seed, rules=RULES, moves=map(str, record.moves))
    resign(code, ana.id)
    decisions = [
        Decision(ply % 2, move, 0.5, move, 0.5, 0.01, Grade.BEST).to_json()
        for ply, move in enumerate(record.moves[:graded])
    ]
    # One that is still running is held by a lease that outlasts the benchmark.
    state = {"accuracies": [100, 100]}
    state = state if graded == moves else {"due_at": timezone.now().replace(year=2999, day=1)}
    Review.objects.create(match=Match.objects.get(code=code), decisions=decisions, **state)
    return code


def long_record(length):
    for number in range(1000):
        seed, moves = f"{number:064x}", []
        state, _ = start(RULES, 2, 1, seed)
        while state.winner is None:
            if len(moves) == length:
                return Record(RULES, 2, 1, seed, tuple(moves))
            plays = seat_view(state, state.turn).legal_plays()
            moves.append(min(plays, key=lambda each: each.points).move)
            state, _ = play(state, moves[-1])
    raise AssertionError("No match was that long.")


async def steps_and_polls(setup):
    with setup() as server:
        wanted = [(n, graded) for n in (SHORT, LONG) for graded in (n, n - 6)]
        stored = f"import json; from {__name__} import store\n"
        stored += f"print(json.dumps([store(*each) for each in {wanted}]))"
        codes, visitor = json.loads(server.python(stored)), Visitor(server.port)
        meters = [Meter(server) for _ in wanted]
        for _ in range(ROUNDS):
            for (moves, graded), code, meter in zip(wanted, codes, meters, strict=True):
                path = f"/t/{code}/replay/" + ("" if graded == moves else "review/")
                with meter.running():
                    for step in random.sample(range(moves), STEPS):
                        assert (await visitor.get(f"{path}?step={step}&open=1", True)).status == 200
                meter.count += STEPS
        visitor.hang_up()
    return [
        Figure(
            f"CPU of {what} at {LONG} moves, {long.ms:.2f} ms, over {SHORT}, {short.ms:.2f} ms",
            long.ms / short.ms,
            1.5,
        )
        for what, short, long in (("a step", *meters[::2]), ("a review's poll", *meters[1::2]))
    ]
