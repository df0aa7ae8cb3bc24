"""Finished matches and their reviews, for tests of replays and of the profile."""

from functools import cache, partial
from unittest.mock import patch

from game.bots.review import Decision, Grade
from game.replays import jobs
from game.replays.loaders import build_source
from game.replays.models import Review
from game.rules import PRESETS, Record, parse_move_or_claim, play, replay, start
from game.tables.jobs import pools
from game.tables.models import Match
from tests.harness.factories import SEED, best_move, deal

STEP = {"HX-Request": "true"}


@cache
def whole_record(seats=2, rules="clasico", seed=SEED):
    state, _ = start(PRESETS[rules], seats, seats - 1, seed)
    moves = []
    while state.winner is None:
        moves.append(str(best_move(state)))
        state, _ = play(state, moves[-1])
    return Record(PRESETS[rules], seats, seats - 1, seed, tuple(moves))


@cache
def states_of(record):
    return [state for state, _ in replay(record)]


def finished(*people, rules="clasico", seed=SEED, **fields):
    record = whole_record(len(people), rules, seed)
    return deal(*people, rules=record.rules, seed=seed, moves=record.moves, **fields)


def resigned(loser, *people, plies=8, **fields):
    """A short match, which `loser`, one of the `people`, gave up."""
    code = deal(*people, moves=whole_record(len(people)).moves[:plies], **fields)
    loser.act(code, "resign")
    return code


def in_this_process(seconds, function, *arguments):
    return function(*arguments)


def made_up(seconds, function, record, first, count, costs=(), noise=0.01):
    """Grades without thinking: only the plies of `costs` cost anything."""
    states, decisions = states_of(record), []
    for ply in range(len(record.moves))[first : first + count]:
        move, cost = parse_move_or_claim(record.moves[ply]), dict(costs).get(ply, 0)
        grade = Grade.BLUNDER if cost > 0.2 else Grade.GOOD if cost else Grade.BEST
        decisions.append(Decision(states[ply].turn, move, 0.6 - cost, move, 0.6, noise, grade))
    return [decision.to_json() for decision in decisions]


def work(run=made_up, steps=1000):
    """Runs the job until nothing is due, with `run` in place of the pool's."""
    job = jobs.ReviewJob()
    with patch.object(pools.BACKGROUND, "run", run):
        for _ in range(steps):
            if job.step():
                return


def reviewed(code, costs=(), noise=0.01):
    jobs.request_review(build_source(Match.objects.get(code=code)))
    work(partial(made_up, costs=costs, noise=noise))
    return Review.objects.get(match__code=code)
