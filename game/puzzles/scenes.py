"""Draws a puzzle on the table, by playing its line through the real rules."""

from dataclasses import replace

from django.utils.translation import gettext as _

from game.bots.choose import TOP_LEVEL
from game.bots.solver import RULES, OpenPosition
from game.learn.steps import QUIET_SEED, play_moves
from game.rules import DECK, Move, State, seat_view
from game.tables.participants import Occupant
from game.tables.scenes.animations import build_animations, build_captions
from game.tables.scenes.hands import build_hand
from game.tables.scenes.scene import Scene, build_table_scene
from game.tables.scenes.seats import get_seat_names
from game.tables.snapshots import Snapshot
from game.words.decks import Deck
from game.words.events import Narrator

from .lines import Line, PuzzleTry

PLAYER, RIVAL = 0, 1
_OCCUPANTS = (Occupant(), Occupant(level=TOP_LEVEL))


def get_narrator(deck: Deck) -> Narrator:
    return Narrator(deck, get_seat_names(_OCCUPANTS), PLAYER)


def build_state(position: OpenPosition) -> State:
    """A match in that position. Which pile has which of the captured cards makes no difference."""
    hand, rival_hand = position.hands
    captured = tuple(card for card in DECK if card not in (*hand, *rival_hand, *position.mesa))
    return State(
        RULES,
        seats=2,
        dealer=RIVAL if len(hand) == len(rival_hand) else PLAYER,
        seed=QUIET_SEED,
        hands=position.hands,
        hand_number=1,
        mesa=position.mesa,
        last=position.last,
        scores=position.scores,
        piles=(captured[: position.piles[0]], captured[position.piles[0] :]),
        plays=tuple(map(Move, (*position.mesa, *captured))),
    )


def _play_line(position: OpenPosition, line: Line) -> Snapshot:
    """After the count the table stays as the last card left it, and no new hand is dealt."""
    before = play_moves(Snapshot(build_state(position)), [play.move for play in line[:-1]])
    after = play_moves(before, [play.move for play in line[-1:]])
    counted = next((entry.counted for entry in after.recent if entry.counted), None)
    if counted is None:
        return after
    state = replace(
        before.state,
        hands=((), ()),
        mesa=counted.leftover,
        last=None,
        scores=counted.scores,
        piles=(DECK[: counted.count.piles[0]], DECK[: counted.count.piles[1]]),
        ply=after.state.ply,
    )
    return Snapshot(state, tuple(entry for entry in after.recent if not entry.dealt))


def build_puzzle_scene(
    tried: PuzzleTry, line: Line, narrator: Narrator, since: int, move_url: str, csrf_input: str
) -> Scene:
    """The table after `line`. Its plays from the index `since` are animated."""
    position, deck = tried.puzzle.position, narrator.deck
    snapshot = _play_line(position, line)
    view = seat_view(snapshot.state, PLAYER)
    captions = build_captions(snapshot.recent, narrator)
    if position.last and not line:
        captions = [
            narrator.by(RIVAL, "", _("%(name)s lays %(card)s."), card=deck.the(position.last))
        ]
    animations = build_animations(snapshot.recent, since, narrator, RULES, set())
    return build_table_scene(
        snapshot.state,
        _OCCUPANTS,
        narrator,
        behind=PLAYER,
        turn=None if tried.is_over else PLAYER,
        hand=build_hand(view, deck, playable=not tried.is_over, played=position.hands[0]),
        captions=captions,
        # The caption explains the count, so there is no dialog to close after every puzzle.
        animations=[replace(each, count=None) for each in animations],
        hands_open=tried.is_over or tried.puzzle.is_face_up,
        move_url=move_url,
        csrf_input=csrf_input,
    )
