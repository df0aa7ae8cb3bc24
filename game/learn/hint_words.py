"""A hint in a player's words. Each sentence claims no more than its `Why` does."""

from django.utils.translation import gettext, gettext_noop

from game.bots.hints import Hint, Why
from game.rules import value_of
from game.words.decks import Deck

REASONS = {
    Why.WINS_CHICA: gettext_noop("It wins the chica."),
    Why.CAIDA_Y_LIMPIA: gettext_noop("It is a caída and a limpia at once: %(count)s points."),
    Why.CAIDA: gettext_noop("It falls on the card just laid: %(count)s points."),
    Why.LIMPIA: gettext_noop("It leaves the mesa empty: %(count)s points."),
    Why.ONLY_MOVE: gettext_noop("You have no other move."),
    Why.MOST_CARDS: gettext_noop("It puts %(count)s cards in your pile, and no move takes more."),
    Why.RANK_GONE: gettext_noop("The other three are gone, so nobody can fall on this one."),
    Why.HOLDS_THE_REST: gettext_noop("You hold all that are left, so nobody can fall on it."),
    Why.RIVAL_DECLINED: gettext_noop(
        "The next player did not fall on that rank earlier in this deal, so probably has none."
    ),
    Why.HOLDS_PAIR: gettext_noop("You hold %(count)s of that rank, so a caída is less likely."),
    Why.LEAVES_NO_LIMPIA: gettext_noop("It leaves the next player no limpia that pays."),
    Why.LOWEST_RISK: gettext_noop(
        "You have seen all but %(count)s of that rank: no card that you could lay has fewer left."
    ),
    Why.SAFE_CAPTURE: gettext_noop(
        "It puts %(count)s cards in your pile, and nobody can fall on a capture."
    ),
    Why.KEEPS_CAPTURE: gettext_noop("You keep a card that can capture next, if the mesa stays."),
    Why.BEST_CHANCE: gettext_noop("There is no simple reason: it is what the best bot would play."),
}


def hint_sentences(hint: Hint, deck: Deck) -> tuple[str, str]:
    """What to play, and why."""
    targets = hint.move.targets
    if len(targets) > 1:
        advice = gettext("Take %(sum)s with %(card)s.")
    else:
        advice = gettext("Match %(card)s.") if targets else gettext("Lay %(card)s.")
    addition = " + ".join(str(value_of(card)) for card in targets)
    return (
        advice % {"card": deck.the(hint.move.card), "sum": addition},
        gettext(REASONS[hint.why]) % {"count": hint.count},
    )
