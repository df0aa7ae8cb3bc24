"""Replays of matches with short captures, claims and caídas on a ronda."""

import json
import random
import re

import pytest

from game.replays.frames import Replay
from game.replays.models import Upload
from game.rules import (
    Claimed,
    Counted,
    Record,
    RondaCaught,
    Ruleset,
    play,
    record_to_json,
    replay,
    seat_view,
    start,
)
from game.web.links import url
from tests.harness.factories import deal

RULES = Ruleset(by_eye=True, caida_en_ronda=10)


def careless_record(seats, number):
    chance, seed, moves = random.Random(number), f"{number:064x}", []
    state, _ = start(RULES, seats, seats - 1, seed)
    while state.winner is None:
        view = seat_view(state, state.turn)
        claims = view.claims if chance.random() < 0.5 else ()
        plays = [each for each in view.legal_plays() if each.caida] or view.legal_plays()
        moves.append(str(chance.choice(claims or [each.move for each in plays])))
        state, _ = play(state, moves[-1])
    return Record(RULES, seats, seats - 1, seed, tuple(moves))


@pytest.mark.parametrize("seats", [2, 4])
def test_frames_tell_every_event_once_and_keep_the_score(seats):
    kinds = set()
    for record in (careless_record(seats, number) for number in range(6)):
        frames = list(Replay(record))
        told = [event for frame in frames for event in frame.events]
        assert told == [event for _, events in replay(record) for event in events]
        for frame in frames:
            scores = [event.scores for event in frame.events if hasattr(event, "scores")]
            assert not scores or frame.state.scores == scores[-1]
            assert frame.closing >= any(isinstance(event, Counted) for event in frame.events)
        kinds |= set(map(type, told))
    assert kinds >= {Claimed, RondaCaught}


def test_only_the_replay_points_out_a_miss_and_only_if_nobody_claimed_it(ana, luis):
    record = careless_record(2, 1)
    code = deal(ana, luis, rules=RULES, seed=record.seed, moves=record.moves)
    frames = [frame for frame in Replay(record) if frame.state.claims and not frame.closing]
    claimed = next(frame for frame in frames if isinstance(frame.next_move, Claimed))
    left = next(frame for frame in frames if not isinstance(frame.next_move, Claimed))

    def shown(frame):
        page = ana.read(f"/t/{code}/replay/?move={frame.state.ply + 1}")
        cards = re.findall(r'pointed-out"[^>]*><svg[^>]*data-card="(\w\w)"', page)
        return set(cards), "nobody claimed" in page.partition('id="moves"')[0]

    assert shown(claimed) == (set(), False)
    assert shown(left) == (set(left.events[0].play.most_missed), True)
    assert "claims: " in (log := ana.read(f"/t/{code}/log/"))
    assert "nobody claimed" not in log


def test_an_uploaded_record_keeps_its_claims(ana):
    document = record_to_json(careless_record(2, 1))
    shouted = json.dumps(document | {"moves": [move.upper() for move in document["moves"]]})
    assert ana.post(url("upload"), {"text": shouted}, follow=True).status_code == 200
    assert Upload.objects.get().document["moves"] == document["moves"]
