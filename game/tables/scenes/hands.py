"""A hand and a mesa as the page lays them out, in run order."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import get_language

from game.rules import RANKS, Card, Play, SeatView, in_run_order
from game.words import plays
from game.words.decks import Deck


class Option(NamedTuple):
    play: Play
    bonus: str
    preview: str


class Held(NamedTuple):
    """By eye a card that can be played has no options: they would say what it takes."""

    card: Card
    options: tuple[Option, ...] = ()
    can_be_played: bool = False


def by_rank(mesa: Iterable[Card]) -> list[tuple[str, Card | None]]:
    cards = {card[0]: card for card in mesa}
    return [(rank, cards.get(rank)) for rank in RANKS]


@lru_cache(1024)
def _option_of(play: Play, deck: Deck, language: str) -> Option:
    return Option(play, plays.bonus_name(play), plays.preview(play, deck))


def build_hand(view: SeatView, deck: Deck, playable: bool) -> list[Held]:
    held = {card: Held(card, (), playable) for card in in_run_order(view.hand)}
    for play in view.legal_plays() if playable and not view.rules.by_eye else ():
        card, option = play.move.card, _option_of(play, deck, get_language())
        held[card] = Held(card, (*held[card].options, option), True)
    return list(held.values())
