import pytest

from game.replays.frames import Replay
from game.rules import PRESETS, ChicaWon, Counted, Record, replay
from tests.harness.factories import find_moment
from tests.replays.matches import whole_record

MATCHES = [(2, "clasico"), (4, "clasico"), (2, "quito"), (4, "sencillo")]


@pytest.mark.parametrize(("seats", "rules"), MATCHES)
def test_frames_tell_every_event_once_and_offer_every_move(seats, rules):
    record = whole_record(seats, rules)
    frames = list(Replay(record))
    told = [event for frame in frames for event in frame.events]
    assert told == [event for _, events in replay(record) for event in events]
    assert (
        tuple(str(frame.next_move.play.move) for frame in frames if frame.next_move) == record.moves
    )
    assert isinstance(frames[-1].events[-1], ChicaWon)
    assert frames[-1].turn is None


@pytest.mark.parametrize(("seats", "rules"), MATCHES)
def test_a_hand_is_seen_as_its_last_card_left_it(seats, rules):
    counts = [
        (frame, event)
        for frame in list(Replay(whole_record(seats, rules)))
        for event in frame.events
        if isinstance(event, Counted)
    ]
    assert counts
    for frame, counted in counts:
        assert frame.closing
        assert frame.state.mesa == counted.leftover
        assert frame.state.scores == counted.scores
        assert tuple(map(len, frame.state.piles)) == counted.count.piles
        assert not any(frame.state.hands)


@pytest.mark.parametrize("ply", [0, 10])
def test_a_match_won_by_four_of_a_kind_ends_on_those_cards(ply):
    moment = find_moment(lambda state, _: state.winner is not None and state.ply == ply, within=ply)
    *_, last = Replay(Record(PRESETS["clasico"], 2, 1, moment["seed"], tuple(moment["moves"])))
    four = last.events[-2]
    assert set(four.cards) <= set(last.state.hands[four.seat])
    assert last.turn is None


@pytest.mark.parametrize(("seats", "rules"), MATCHES)
def test_any_frame_can_be_had_by_itself(seats, rules):
    replay = Replay(whole_record(seats, rules))
    assert [replay[step] for step in range(len(replay))] == list(replay)
