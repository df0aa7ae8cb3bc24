"""The texts of hints."""

from django.utils.translation import gettext, gettext_noop

from game.bots.caida_reasons import CAIDA_REASONS
from game.bots.hints import Hint, HintReason
from game.rules import Claim
from game.words.decks import Deck
from game.words.plays import format_addition, format_cards

# A text must state no more than its HintReason guarantees.
REASONS = {
    HintReason.WINS_CHICA: gettext_noop("It wins the chica."),
    HintReason.CAIDA_Y_LIMPIA: gettext_noop(
        "It is a caída and a limpia at once: %(count)s points."
    ),
    HintReason.CAIDA: gettext_noop("It falls on the card just laid: %(count)s points."),
    HintReason.LIMPIA: gettext_noop("It leaves the mesa empty: %(count)s points."),
    HintReason.ONLY_MOVE: gettext_noop("You have no other move."),
    HintReason.CLAIM: gettext_noop("The last play missed that, and you still play your card."),
    **CAIDA_REASONS,
    HintReason.MOST_CARDS: gettext_noop(
        "It puts %(count)s cards in your pile, and no move takes more."
    ),
    HintReason.RANK_GONE: gettext_noop("The other three are gone, so nobody can fall on this one."),
    HintReason.HOLDS_THE_REST: gettext_noop(
        "You hold all that are left, so nobody can fall on it."
    ),
    HintReason.RIVAL_DECLINED: gettext_noop(
        "The next player did not fall on that rank earlier in this deal, so probably has none."
    ),
    HintReason.KEEPS_RONDA: gettext_noop(
        "It holds back your ronda, on which a caída would pay more."
    ),
    HintReason.HOLDS_PAIR: gettext_noop(
        "You hold %(count)s of that rank, so a caída is less likely."
    ),
    HintReason.LEAVES_NO_LIMPIA: gettext_noop("It leaves the next player no limpia that pays."),
    HintReason.LOWEST_RISK: gettext_noop(
        "You have seen all but %(count)s of that rank: no card that you could lay has fewer left."
    ),
    HintReason.SAFE_CAPTURE: gettext_noop(
        "It puts %(count)s cards in your pile, and nobody can fall on a capture."
    ),
    HintReason.KEEPS_CAPTURE: gettext_noop(
        "You keep a card that can capture next, if the mesa stays."
    ),
    HintReason.BEST_CHANCE: gettext_noop(
        "There is no simple reason: it gives the best chance of winning that we can find."
    ),
}


def describe_hint(hint: Hint, deck: Deck) -> tuple[str, str]:
    """Returns what to play, and why."""
    return _advice(hint, deck), gettext(REASONS[hint.why]) % {"count": hint.count}


def _advice(hint: Hint, deck: Deck) -> str:
    if isinstance(hint.move, Claim):
        return gettext("Claim: %(cards)s.") % {"cards": format_cards(hint.move.cards, deck)}
    targets = hint.move.targets
    if len(targets) > 1:
        advice = gettext("Take %(sum)s with %(card)s.")
    else:
        advice = gettext("Match %(card)s.") if targets else gettext("Lay %(card)s.")
    sentences = [advice % {"card": deck.the(hint.move.card), "sum": format_addition(targets)}]
    if hint.leaves_claim:
        sentences.insert(0, gettext("Do not claim."))
    if hint.run:
        sentences.append(
            gettext("Take the run too: %(cards)s.") % {"cards": format_cards(hint.run, deck)}
        )
    return " ".join(sentences)
