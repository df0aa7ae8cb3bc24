"""Converts a SeatView to and from the JSON of the engine protocol."""

from typing import Any

from .cards import DECK
from .claims import split_history
from .errors import IllegalMove, Reason, RulesError, gettext_noop
from .json_fields import JsonFields
from .notation import check_distinct, parse_move_or_claim
from .position import position_from_json
from .scoring import WINNING_SCORE
from .seat_view import SeatView


def view_to_json(view: SeatView) -> dict[str, Any]:
    claims = {"claims": [str(claim) for claim in view.claims]} if view.rules.by_eye else {}
    return {
        "rules": view.rules.options(),
        "seats": view.seats,
        "seat": view.seat,
        "dealer": view.dealer,
        "hand": list(view.hand),
        "mesa": list(view.mesa),
        "last": view.last,
        "scores": list(view.scores),
        "piles": list(view.piles),
        "rondas": list(view.rondas),
        "plays": [str(move) for move in view.history],
        **claims,
    }


def view_from_json(data: object) -> SeatView:
    """Validates each field, but not that a real hand could lead to this view.

    `claims` is optional, because it follows from the last play and the mesa.
    """
    fields, position = JsonFields(data), position_from_json(data)
    seats = fields.seats()
    scores = fields.numbers("scores", range(WINNING_SCORE), range(2, 3))
    piles = fields.numbers("piles", range(len(DECK) + 1), range(2, 3))
    longest = 2 * len(DECK) if position.rules.by_eye else len(DECK)
    plays, claimed = split_history(fields.items("plays", parse_move_or_claim, range(longest)))
    if claimed and not position.rules.by_eye:
        raise IllegalMove(Reason.NOT_BY_EYE)
    check_distinct([*position.hand, *(move.card for move in plays)])
    if sum(piles) > len(DECK):
        raise RulesError(gettext_noop("The piles hold more than forty cards."))
    view = SeatView(
        rules=position.rules,
        seats=seats,
        seat=fields.number("seat", range(seats)),
        dealer=fields.number("dealer", range(seats)),
        hand=position.hand,
        mesa=position.mesa,
        last=position.last,
        scores=(scores[0], scores[1]),
        piles=(piles[0], piles[1]),
        rondas=tuple(fields.numbers("rondas", range(seats), range(seats + 1))),
        plays=plays,
        claimed=claimed,
    )
    if "claims" in fields:
        given = fields.items("claims", parse_move_or_claim, range(len(DECK)))
        if set(given) != set(view.claims):
            raise RulesError(gettext_noop('"claims" is not what the last play missed.'))
    return view
