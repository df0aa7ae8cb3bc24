"""Every reason for a mistake is true. The checks play real states with the engine alone."""

import random
from collections import Counter
from dataclasses import replace
from itertools import permutations

from django.utils import translation

from game.bots.mistakes import MistakeKind, Safety, explain_mistake
from game.replays.mistake_texts import describe_mistake, get_kind_name
from game.rules import ChicaWon, Claim, Dealt, Ending, play, seat_view
from game.words.decks import DECKS
from tests.bots.games import legal_moves, mover_view, states


class Tried:
    """What really happens if the seat to move makes a move."""

    def __init__(self, before, move):
        self.before, self.move, self.seat = before, move, before.turn
        self.after, self.events = play(before, move)
        self.is_claim = isinstance(move, Claim)
        self.card = move.cards[0] if self.is_claim else move.card
        self.play = None if self.is_claim else self.events[0].play
        self.taken = move.cards if self.is_claim else self.play.takes
        self.points = 0 if self.is_claim else self.play.points
        self.gain = self.events[0].piles[self.seat % 2] - len(before.piles[self.seat % 2])
        others = (hand for seat, hand in enumerate(before.hands) if seat != self.seat)
        self.unseen = [*before.stock, *(card for hand in others for card in hand)]
        self.unseen_twins = sum(card[0] == self.card[0] for card in self.unseen)
        self.held = sum(card[0] == self.card[0] for card in before.hands[self.seat])

    @property
    def wins(self):
        chicas = [event.chica for event in self.events if isinstance(event, ChicaWon)]
        first = chicas[0] if chicas else None
        return (
            bool(first) and first.winner == self.seat % 2 and first.ending != Ending.FOUR_OF_A_KIND
        )

    def plays_of(self, cards, seat):
        """The plays of these cards, if a seat held them on the mesa that the move left."""
        is_new_deal = any(isinstance(event, Dealt) for event in self.events)
        last = None if is_new_deal or self.play.takes else self.card
        mesa = [card for card in self.before.mesa if card not in self.play.takes]
        mesa += [] if self.play.takes else [self.card]
        hands = (tuple(cards),) * self.before.seats
        return seat_view(
            replace(self.before, hands=hands, mesa=mesa, last=last), seat
        ).legal_plays()

    @property
    def replies(self):
        return self.plays_of(self.unseen, (self.seat + 1) % self.before.seats)

    @property
    def falling(self):
        return {reply.move.card for reply in self.replies if reply.caida}

    @property
    def clearing(self):
        is_paid = self.before.scores[1 - self.seat % 2] < 38
        return {reply.move.card for reply in self.replies if reply.limpia and is_paid}

    @property
    def next_turn(self):
        return self.plays_of(set(self.before.hands[self.seat]) - {self.card}, self.seat)


def was_let_pass(state, rank):
    """Whether this seat laid the rank in this deal, and the next seat then played another."""
    this_deal = state.plays[len(state.plays) // (5 * state.seats) * 5 * state.seats :]
    own = range(len(this_deal) - state.seats, -1, -state.seats)
    laid = [turn for turn in own if this_deal[turn].card[0] == rank and not this_deal[turn].targets]
    return any(this_deal[turn + 1].card[0] != rank for turn in laid)


def check_caida_risk(reason, played, better):
    assert len(played.falling) == reason.played > 0
    rival = played.before.hands[(played.seat + 1) % played.before.seats]
    assert reason.is_certain == (set(rival) == set(played.unseen))
    assert len(better.falling) == reason.better
    assert {
        Safety.CAPTURES: better.gain > 0,
        Safety.NONE_UNSEEN: better.unseen_twins == 0,
        Safety.FEWER_UNSEEN: 0 < reason.better < reason.played,
        Safety.DECLINED: was_let_pass(played.before, better.card[0]),
    }[reason.safety]


def check(reason, played, better):
    figures, state = (reason.played, reason.better), played.before
    match reason.kind:
        case MistakeKind.MISSED_WIN:
            assert better.wins and not played.wins
        case MistakeKind.MISSED_CAIDA | MistakeKind.MISSED_LIMPIA:
            what = "caida" if reason.kind == MistakeKind.MISSED_CAIDA else "limpia"
            assert getattr(better.play, what)
            assert figures == (played.points, better.points) and played.points < better.points
        case MistakeKind.MISSED_CLAIM:
            assert Claim(reason.cards) == better.move and not played.is_claim
        case MistakeKind.LEFT_A_CLAIM:
            assert Claim(reason.cards) in played.after.claims and not better.after.claims
        case MistakeKind.RISKED_CAIDA:
            check_caida_risk(reason, played, better)
        case MistakeKind.RISKED_LIMPIA:
            assert figures == (len(played.clearing), len(better.clearing))
            assert reason.played > reason.better
            assert {card[0] for card in reason.cards} == {card[0] for card in played.clearing}
        case MistakeKind.TOOK_FEWER:
            assert figures == (played.gain, better.gain) and played.gain < better.gain
            assert reason.cards == better.taken
        case MistakeKind.LEFT_A_CAPTURE:
            named = [r for r in played.replies if r.move.card[0] == reason.cards[0][0]]
            assert max(len(reply.takes) for reply in named) == reason.played
            assert (
                max(len(reply.takes) for reply in better.replies) == reason.better < reason.played
            )
        case MistakeKind.SPENT_CAIDA_CARD:
            assert played.held == 1 and played.unseen_twins == reason.played > 0
            assert better.held > 1 if reason.better else better.unseen_twins == 0
        case MistakeKind.CAPTURED_TOO_SOON:
            (target,) = played.move.targets
            assert not played.unseen_twins and not played.points
            assert target not in better.play.takes
        case MistakeKind.MISSED_SETUP:
            card, *taken = reason.cards
            assert better.gain == 0 and better.card in taken
            assert any((p.move.card, [*p.takes]) == (card, taken) for p in better.next_turn)
            assert all(len(each.takes) < len(taken) for each in played.next_turn)
        case MistakeKind.LAST_DEAL:
            assert state.seats == 2 and sorted(reason.cards) == sorted(state.hands[1 - state.turn])
        case _:
            assert reason.kind == MistakeKind.NO_SIMPLE_REASON
            assert played.points >= better.points or played.is_claim or played.wins


def test_every_reason_is_true_of_its_position_and_has_its_sentences():
    rng, seen = random.Random("mistakes"), Counter()
    for state in states(8)[::2]:
        view = mover_view(state)
        pairs = [
            (move, best)
            for move, best in permutations(legal_moves(view), 2)
            # The review never recommends a play that misses cards.
            if isinstance(best, Claim) or not play(state, best)[1][0].play.missed
        ]
        for move, best in rng.sample(pairs, min(len(pairs), 3)):
            reason, played, better = (
                explain_mistake(view, move, best),
                Tried(state, move),
                Tried(state, best),
            )
            check(reason, played, better)
            seen.update([reason.kind, reason.safety])
            with translation.override(rng.choice(["en", "es"])):
                text = describe_mistake(reason, played.card, better.card, DECKS["spanish"])
                assert text[0].isupper() and text.endswith(".") and get_kind_name(reason.kind)
    assert set(seen) == {*MistakeKind, *Safety, None}
