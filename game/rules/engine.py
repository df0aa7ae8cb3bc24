"""Plays a match: takes a state and a move, and returns the new state and its events."""

from dataclasses import replace
from typing import TypeVar

from .captures import check_move
from .cards import HAND_SIZE, in_run_order
from .claims import check_claim
from .counting import count_piles
from .dealing import SEAT_COUNTS, deal, order_of_play, played_this_deal, side_of, stock_of
from .errors import IllegalMove, Reason, RulesError, gettext_noop
from .events import (
    ChicaWon,
    Claimed,
    Counted,
    Dealt,
    Event,
    FourOfAKind,
    Played,
    RondaCalled,
    RondaCaught,
)
from .notation import Claim, Move, parse_move_or_claim
from .ruleset import Ruleset
from .scoring import (
    CAIDAS_TO_WIN,
    WINNING_SCORE,
    Withheld,
    evaluate_move,
    of_a_kind,
    ronda_bonus,
    ronda_points,
)
from .state import Chica, Ending, State

T = TypeVar("T")


def start(rules: Ruleset, seats: int, dealer: int, seed: str) -> tuple[State, tuple[Event, ...]]:
    """Deals the first hand. Four of a kind can end a match before any card is played."""
    if seats not in SEAT_COUNTS or dealer not in range(seats):
        raise RulesError(gettext_noop("A match has 2 or 4 seats, and one of them deals."))
    events: list[Event] = []
    return _new_hand(State(rules, seats, dealer, seed), dealer, events), tuple(events)


def play(state: State, move: Move | Claim | str) -> tuple[State, tuple[Event, ...]]:
    """Plays a move for the seat to move, and any deal or count that follows it.

    After a claim it is still the same seat's turn.
    """
    if state.winner is not None:
        raise IllegalMove(Reason.MATCH_OVER)
    if isinstance(move, str):
        move = parse_move_or_claim(move)
    if isinstance(move, Claim):
        return _claim(state, Claim(in_run_order(move.cards)))
    return _play_card(state, Move(move.card, in_run_order(move.targets), move.stop))


def _claim(state: State, claim: Claim) -> tuple[State, tuple[Event, ...]]:
    check_claim(claim, state.claims, state.rules)
    seat, side = state.turn, side_of(state.turn)
    state = replace(
        state,
        mesa=tuple(card for card in state.mesa if card not in claim.cards),
        last=None,
        piles=_set_side(state.piles, side, state.piles[side] + claim.cards),
        claimed=(*state.claimed, (len(state.plays), claim)),
        ply=state.ply + 1,
    )
    victim = (seat - 1) % state.seats
    return state, (Claimed(seat, claim.cards, victim, state.plays[-1], pile_sizes(state)),)


def _play_card(state: State, move: Move) -> tuple[State, tuple[Event, ...]]:
    seat, side = state.turn, side_of(state.turn)
    check_move(move, state.hands[seat], state.mesa, state.rules)
    made = evaluate_move(move, state.mesa, state.last, state.scores[side], state.rules)
    if state.plays and not made.caida and move.targets == (state.plays[-1].card,):
        made = replace(made, withheld=(Withheld.NO_CAIDA_ACROSS_DEALS, *made.withheld))

    victim = (seat - 1) % state.seats
    bonus = 0
    if made.caida and victim in state.rondas:
        laid = played_this_deal(state.plays, victim, state.seats, state.dealer)
        dealt = state.hands[victim] + laid
        bonus = ronda_bonus(move.targets[0], dealt, state.scores[side], state.rules)

    hands = list(state.hands)
    hands[seat] = tuple(card for card in hands[seat] if card != move.card)
    captured = (move.card, *made.takes) if made.takes else ()
    state = replace(
        state,
        hands=tuple(hands),
        mesa=made.mesa_after(state.mesa),
        last=None if captured else move.card,
        scores=_set_side(state.scores, side, state.scores[side] + made.points),
        piles=_set_side(state.piles, side, state.piles[side] + captured),
        streaks=_set_side(state.streaks, side, state.streaks[side] + 1 if made.caida else 0),
        plays=(*state.plays, move),
        ply=state.ply + 1,
    )
    events: list[Event] = [Played(seat, made, state.scores, pile_sizes(state))]
    if bonus:
        state = replace(state, scores=_set_side(state.scores, side, state.scores[side] + bonus))
        events.append(RondaCaught(seat, victim, bonus, state.scores))

    if state.scores[side] >= WINNING_SCORE:
        state = _end_chica(state, side, Ending.CAIDA if made.caida else Ending.LIMPIA, events)
    elif state.rules.four_caidas_win and state.streaks[side] == CAIDAS_TO_WIN:
        state = _end_chica(state, side, Ending.FOUR_CAIDAS, events)
    elif not any(state.hands):
        state = _deal(state, events) if state.stock else _count(state, events)
    return state, tuple(events)


def pile_sizes(state: State) -> tuple[int, int]:
    return len(state.piles[0]), len(state.piles[1])


def chicas_won(chicas: tuple[Chica, ...]) -> tuple[int, int]:
    second = sum(chica.winner for chica in chicas)
    return len(chicas) - second, second


def _set_side(pair: tuple[T, T], side: int, value: T) -> tuple[T, T]:
    return (pair[0], value) if side else (value, pair[1])


def _new_hand(state: State, dealer: int, events: list[Event]) -> State:
    number = state.hand_number + 1
    fresh = replace(
        state,
        dealer=dealer,
        hand_number=number,
        stock=stock_of(state.seed, number),
        mesa=(),
        piles=((), ()),
        streaks=(0, 0),
        plays=(),
        claimed=(),
    )
    return _deal(fresh, events)


def _next_hand(state: State, events: list[Event]) -> State:
    return _new_hand(state, (state.dealer + 1) % state.seats, events)


def _deal(state: State, events: list[Event]) -> State:
    hands, stock = deal(state.stock, state.seats, state.dealer)
    state = replace(state, hands=hands, stock=stock, last=None, rondas=())
    number = len(state.plays) // (state.seats * HAND_SIZE) + 1
    events.append(Dealt(state.hand_number, number, state.dealer))

    order = order_of_play(state.seats, state.dealer)
    if state.rules.four_of_a_kind_wins:
        for seat in order:
            if four := of_a_kind(hands[seat], 4):
                events.append(FourOfAKind(seat, four))
                return _end_chica(state, side_of(seat), Ending.FOUR_OF_A_KIND, events)
    for seat in order:
        side = side_of(seat)
        if points := ronda_points(hands[seat], state.scores[side], state.rules):
            scores = _set_side(state.scores, side, state.scores[side] + points)
            state = replace(state, scores=scores, rondas=(*state.rondas, seat))
            events.append(RondaCalled(seat, points, scores))
    return state


def _count(state: State, events: list[Event]) -> State:
    count = count_piles(pile_sizes(state), state.scores, state.dealer, state.rules)
    scores = (state.scores[0] + count.points(0), state.scores[1] + count.points(1))
    events.append(Counted(state.hand_number, count, state.mesa, scores))
    state = replace(state, scores=scores, last=None)
    if max(scores) >= WINNING_SCORE:
        return _end_chica(state, scores.index(max(scores)), Ending.COUNT, events)
    return _next_hand(state, events)


def _end_chica(state: State, winner: int, ending: Ending, events: list[Event]) -> State:
    """Ends the chica, and then either ends the match or deals the next chica."""
    chicas = (*state.chicas, Chica(state.scores, winner, ending))
    won = chicas_won(chicas)
    shut_out = state.rules.zapatero_ends_match and len(chicas) == 1 and chicas[0].zapatero
    has_enough = won[winner] == state.rules.chicas_to_win
    ends_match = shut_out or has_enough
    events.append(ChicaWon(chicas[-1], won, ends_match, shut_out and not has_enough))
    if ends_match:
        return replace(state, chicas=chicas, winner=winner, last=None)
    return _next_hand(replace(state, chicas=chicas, scores=(0, 0)), events)
