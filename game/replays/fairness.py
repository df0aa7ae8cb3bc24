"""The "Was the deal fair?" page: the decks of a seed, and a program that verifies them."""

from dataclasses import dataclass

from game.rules import Card, Dealt, Record, fingerprint, replay, stock_of
from game.rules.dealing import deal, order_of_play

# Users run this without installing Cuarenta, so it repeats the shuffle. A test runs it.
_PROGRAM = """\
from hashlib import sha256

fingerprint = "{fingerprint}"
seed = "{seed}"

def digest(text):
    return sha256(text.encode()).hexdigest()

assert digest(seed) == fingerprint
cards = [rank + suit for rank in "A234567JQK" for suit in "oceb"]
for hand in range(1, {hands} + 1):
    print(hand, *sorted(cards, key=lambda card: digest(f"{{seed}}:{{hand}}:{{card}}")))
"""


@dataclass(frozen=True, slots=True)
class Stock:
    """One hand's shuffled deck. `deals` lists each deal's (seat, cards), in dealing order."""

    hand: int
    dealer: int
    cards: tuple[Card, ...]
    deals: list[list[tuple[int, tuple[Card, ...]]]]


def get_stocks(record: Record) -> list[Stock]:
    events = (event for _, events in replay(record) for event in events)
    return [_stock(record, e) for e in events if isinstance(e, Dealt) and e.deal_number == 1]


def build_program(seed: str, hands: int) -> str:
    return _PROGRAM.format(fingerprint=fingerprint(seed), seed=seed, hands=hands)


def _stock(record: Record, opening: Dealt) -> Stock:
    cards = left = stock_of(record.seed, opening.hand_number)
    deals = []
    while left:
        hands, left = deal(left, record.seats, opening.dealer)
        deals.append([(seat, hands[seat]) for seat in order_of_play(record.seats, opening.dealer)])
    return Stock(opening.hand_number, opening.dealer, cards, deals)
