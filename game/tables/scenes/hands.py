"""A hand and a mesa as the page lays them out: each card in a fixed place."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import get_language

from game.rules import RANKS, Card, Play, SeatView, in_run_order
from game.words import plays
from game.words.decks import Deck


class Option(NamedTuple):
    play: Play
    #: The corner indices of what it takes, as in "3+4, S" or "4, 5–C".
    takes: str
    bonus: str
    preview: str


class Held(NamedTuple):
    """A card without options cannot be played now."""

    card: Card
    options: tuple[Option, ...] = ()


def by_rank(mesa: Iterable[Card]) -> list[tuple[str, Card | None]]:
    cards = {card[0]: card for card in mesa}
    return [(rank, cards.get(rank)) for rank in RANKS]


@lru_cache(1024)
def _option_of(play: Play, deck: Deck, language: str) -> Option:
    targets = "+".join(deck.letter(card) for card in play.move.targets)
    run = [deck.letter(card) for card in play.run]
    takes = ", ".join([targets, *(run if len(run) < 3 else [f"{run[0]}–{run[-1]}"])])
    return Option(play, takes, plays.bonus_name(play), plays.preview(play, deck))


def held_cards(cards: Iterable[Card], legal: Sequence[Play], deck: Deck) -> list[Held]:
    held = {card: Held(card) for card in in_run_order(cards)}
    for play in legal:
        card, option = play.move.card, _option_of(play, deck, get_language())
        held[card] = Held(card, (*held[card].options, option))
    return list(held.values())


def hand_of(view: SeatView, deck: Deck, playable: bool) -> list[Held | None]:
    """Cards played in this deal leave a gap, so that the others never move under a finger."""
    gone = view.played_this_deal
    held = held_cards([*view.hand, *gone], view.legal_plays() if playable else (), deck)
    return [None if each.card in gone else each for each in held]
