"""Properties of whole matches, played at random under random options."""

from dataclasses import replace
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from game.rules import (
    DECK,
    OPTIONS,
    Record,
    Ruleset,
    play,
    record_from_json,
    record_to_json,
    replay,
    seat_view,
    start,
    view_from_json,
    view_to_json,
)
from game.tables import snapshots

RULES = st.builds(Ruleset, **{name: st.sampled_from(values) for name, values in OPTIONS.items()})
RANDOM = st.randoms(use_true_random=True)
FEW = settings(max_examples=25)


@st.composite
def records(draw):
    rules, seats, rng = draw(RULES), draw(st.sampled_from([2, 4])), draw(RANDOM)
    record = Record(rules, seats, rng.randrange(seats), f"{rng.getrandbits(256):064x}")
    (state, _), moves = start(rules, seats, record.dealer, record.seed), []
    while state.winner is None:
        view = seat_view(state, state.turn)
        moves.append(str(rng.choice([*(each.move for each in view.legal_plays()), *view.claims])))
        state, _ = play(state, moves[-1])
    return replace(record, moves=tuple(moves))


def states(record):
    return [state for state, _ in replay(record)]


@FEW
@given(records())
def test_forty_cards_are_always_accounted_for_and_scores_never_fall(record):
    match = states(record)
    for state in match:
        places = (state.stock, state.mesa, *state.hands, *state.piles)
        assert sorted(card for place in places for card in place) == sorted(DECK)
        assert len({card[0] for card in state.mesa}) == len(state.mesa)
    for before, after in pairwise(match):
        ended = after.chicas[len(before.chicas) :]
        scores = ended[0].scores if ended else after.scores
        assert all(new >= old for new, old in zip(scores, before.scores, strict=True))
    chicas, rules = match[-1].chicas, record.rules
    if rules.zapatero_ends_match and chicas[0].zapatero:
        assert (len(chicas), match[-1].winner) == (1, chicas[0].winner)
    else:
        assert [c.winner for c in chicas].count(match[-1].winner) == rules.chicas_to_win


@FEW
@given(records())
def test_every_offered_move_is_accepted_and_pays_what_was_shown(record):
    for state in states(record)[:-1:3]:
        for offer in seat_view(state, state.turn).legal_plays():
            after, (played, *_) = play(state, str(offer.move))
            assert (played.play.takes, played.play.points) == (offer.takes, offer.points)
            goes_on = after.hand_number == state.hand_number and after.winner is None
            assert after.claims == (offer.missed if goes_on else ())


@FEW
@given(records(), RANDOM)
def test_a_view_does_not_change_when_the_hidden_cards_are_permuted(record, rng):
    for state in states(record)[:-1:3]:
        seat = rng.randrange(state.seats)
        hidden = [*state.stock, *(c for n, h in enumerate(state.hands) if n != seat for c in h)]
        rng.shuffle(hidden)
        hands = [
            h if n == seat else tuple(hidden.pop() for _ in h) for n, h in enumerate(state.hands)
        ]
        view = seat_view(state, seat)
        assert (
            seat_view(replace(state, hands=tuple(hands), stock=tuple(hidden), seed=""), seat)
            == view
        )
        assert [view.cards_held(n) for n in range(state.seats)] == [len(h) for h in state.hands]


@FEW
@given(records())
def test_records_views_and_snapshots_survive_being_written_down(record):
    assert record_from_json(record_to_json(record)) == record
    for snapshot in snapshots.build_snapshots(record)[:-1:7]:
        assert snapshots.decode(snapshots.encode(snapshot), snapshot.state.ply) == snapshot
        view = seat_view(snapshot.state, snapshot.state.turn)
        assert view_from_json(view_to_json(view)) == view
