"""A hint in a player's words. Each sentence claims no more than its `Why` does."""

from django.utils.translation import gettext, gettext_noop

from game.bots.caida_reasons import CAIDA_REASONS
from game.bots.hints import Hint, Why
from game.rules import Claim
from game.words.decks import Deck
from game.words.plays import added, listed

REASONS = {
    Why.WINS_CHICA: gettext_noop("It wins the chica."),
    Why.CAIDA_Y_LIMPIA: gettext_noop("It is a caída and a limpia at once: %(count)s points."),
    Why.CAIDA: gettext_noop("It falls on the card just laid: %(count)s points."),
    Why.LIMPIA: gettext_noop("It leaves the mesa empty: %(count)s points."),
    Why.ONLY_MOVE: gettext_noop("You have no other move."),
    Why.CLAIM: gettext_noop("The last play missed that, and you still play your card."),
    **CAIDA_REASONS,
    Why.MOST_CARDS: gettext_noop("It puts %(count)s cards in your pile, and no move takes more."),
    Why.RANK_GONE: gettext_noop("The other three are gone, so nobody can fall on this one."),
    Why.HOLDS_THE_REST: gettext_noop("You hold all that are left, so nobody can fall on it."),
    Why.RIVAL_DECLINED: gettext_noop(
        "The next player did not fall on that rank earlier in this deal, so probably has none."
    ),
    Why.KEEPS_RONDA: gettext_noop("It holds back your ronda, on which a caída would pay more."),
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
    return _advice(hint, deck), gettext(REASONS[hint.why]) % {"count": hint.count}


def _advice(hint: Hint, deck: Deck) -> str:
    if isinstance(hint.move, Claim):
        return gettext("Claim: %(cards)s.") % {"cards": listed(hint.move.cards, deck)}
    targets = hint.move.targets
    if len(targets) > 1:
        advice = gettext("Take %(sum)s with %(card)s.")
    else:
        advice = gettext("Match %(card)s.") if targets else gettext("Lay %(card)s.")
    sentences = [advice % {"card": deck.the(hint.move.card), "sum": added(targets)}]
    if hint.leaves_claim:
        sentences.insert(0, gettext("Do not claim."))
    if hint.run:
        sentences.append(
            gettext("Take the run too: %(cards)s.") % {"cards": listed(hint.run, deck)}
        )
    return " ".join(sentences)
