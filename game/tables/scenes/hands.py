"""A hand and a mesa as the page lays them out, in run order."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import get_language

from game.rules import RANKS, Card, Play, SeatView, in_run_order
from game.rules.dealing import played_this_deal
from game.words import plays
from game.words.decks import Deck


class PlayOption(NamedTuple):
    play: Play
    bonus: str
    preview: str


class HandCard(NamedTuple):
    """By eye, a playable card has no options, because they would reveal what it takes."""

    card: Card
    options: tuple[PlayOption, ...] = ()
    can_be_played: bool = False
    #: A played card keeps its slot as a gap, so that no other card moves under the finger.
    is_played: bool = False


def by_rank(mesa: Iterable[Card]) -> list[tuple[str, Card | None]]:
    cards = {card[0]: card for card in mesa}
    return [(rank, cards.get(rank)) for rank in RANKS]


@lru_cache(1024)
def _build_option(play: Play, deck: Deck, language: str) -> PlayOption:
    return PlayOption(play, plays.bonus_name(play), plays.preview(play, deck))


def build_hand(
    view: SeatView, deck: Deck, playable: bool, played: Iterable[Card] | None = None
) -> list[HandCard]:
    """One slot for each card of the deal. A lesson, which has no real history, gives `played`."""
    if played is None:
        played = played_this_deal(view.plays, view.seat, view.seats, view.dealer)
    held = {
        card: HandCard(card, (), playable) if card in view.hand else HandCard(card, is_played=True)
        for card in in_run_order({*view.hand, *played})
    }
    for play in view.legal_plays() if playable and not view.rules.by_eye else ():
        card, option = play.move.card, _build_option(play, deck, get_language())
        held[card] = HandCard(card, (*held[card].options, option), True)
    return list(held.values())
