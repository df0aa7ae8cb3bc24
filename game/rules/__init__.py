"""The rules of Cuarenta: pure, typed and immutable. The names exported here are public."""

from .cards import DECK, HAND_SIZE, RANKS, SUITS, Card, in_run_order, rank_of, value_of
from .counting import Award, Basis, Count, count_piles
from .dealing import fingerprint, new_seed, side_of, stock_of
from .engine import play, start
from .errors import IllegalMove, Reason, RulesError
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
from .notation import Claim, Move, parse_card, parse_move, parse_move_or_claim
from .picks import Pick, move_of_pick
from .position import Position, position_from_json
from .records import Record, record_from_json, record_to_json, replay
from .ruleset import OPTIONS, PRESETS, Ruleset, parse_rules
from .scoring import Play, Withheld
from .seat_view import SeatView, seat_view, spectator_view
from .state import Chica, Ending, State
from .view_json import view_from_json, view_to_json

__all__ = [
    "DECK",
    "HAND_SIZE",
    "OPTIONS",
    "PRESETS",
    "RANKS",
    "SUITS",
    "Award",
    "Basis",
    "Card",
    "Chica",
    "ChicaWon",
    "Claim",
    "Claimed",
    "Count",
    "Counted",
    "Dealt",
    "Ending",
    "Event",
    "FourOfAKind",
    "IllegalMove",
    "Move",
    "Pick",
    "Play",
    "Played",
    "Position",
    "Reason",
    "Record",
    "RondaCalled",
    "RondaCaught",
    "RulesError",
    "Ruleset",
    "SeatView",
    "State",
    "Withheld",
    "count_piles",
    "fingerprint",
    "in_run_order",
    "move_of_pick",
    "new_seed",
    "parse_card",
    "parse_move",
    "parse_move_or_claim",
    "parse_rules",
    "play",
    "position_from_json",
    "rank_of",
    "record_from_json",
    "record_to_json",
    "replay",
    "seat_view",
    "side_of",
    "spectator_view",
    "start",
    "stock_of",
    "value_of",
    "view_from_json",
    "view_to_json",
]
