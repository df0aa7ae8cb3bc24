"""The sandbox's explanations of a play and of a count."""

from dataclasses import replace

from django.utils.translation import gettext as _

from game.rules import Chica, Claim, Ending, Position, Ruleset, value_of
from game.rules.scoring import RONDA_STOPS_AT, WINNING_SCORE, get_caida_en_ronda_bonus
from game.words import plays
from game.words.decks import Deck

from .examples import Example


def get_forbidden_additions(position: Position) -> list[str]:
    """Returns the additions that would be legal without the `two_card_additions` option."""
    allowed = {play.move for play in position.legal_plays()}
    relaxed = replace(position, rules=replace(position.rules, two_card_additions=False))
    others = (play for play in relaxed.legal_plays() if play.move not in allowed)
    return [plays.addition(play) for play in others if play.is_addition and not play.missed]


def describe_claim(claim: Claim, deck: Deck) -> str:
    text = _("The card just laid could add. Before playing, you may claim: %(cards)s.")
    return text % {"cards": plays.format_cards(claim.cards, deck)}


def describe_ronda_bonus(example: Example) -> str:
    """Says what a caída would score on a ronda. Only the rival knows whether it is one."""
    score, rules = example.position.score, example.position.rules
    if not (example.play.caida and rules.caida_en_ronda):
        return ""
    if not (bonus := get_caida_en_ronda_bonus(score, rules)):
        text = _("From %(limit)s on, a caída on a ronda pays no more than any other.")
        return text % {"limit": RONDA_STOPS_AT}
    text = _(
        "If that card was of the rival’s ronda, it pays %(bonus)s more, which makes %(score)s."
    )
    return text % {"bonus": bonus, "score": example.score_after + bonus}


def describe_ending(totals: tuple[int, int], rules: Ruleset) -> list[str]:
    """Says whether these scores after a count end the chica or the match."""
    if max(totals) < WINNING_SCORE:
        return []
    lines = [_("That wins the chica.")]
    if Chica(totals, totals.index(max(totals)), Ending.COUNT).zapatero:
        lines.append(_("The other side is zapatero."))
        if rules.zapatero_ends_match:
            lines.append(_("In the first chica, that ends the match."))
    return lines


def explain_play(example: Example, deck: Deck) -> list[str]:
    """Explains a play step by step, including why there was no run or no points."""
    play, card = example.play, example.play.move.card
    if not play.takes:
        if value_of(card) is None:
            why = _("Its rank is not on the mesa, and a figure adds nothing up.")
        else:
            why = _("Its rank is not on the mesa, and it has no addition.")
        return [why, _("Without a capture there is no run.")]

    if play.is_addition:
        lines = [f"{plays.addition(play)} = {value_of(card)}."]
    else:
        lines = [_("It matches %(card)s.") % {"card": deck.the(card)}]
    if play.run:
        lines.append(plays.run_sentence(play, deck))
    elif play.gap:
        lines.append(_("No run: %(gap)s is missing.") % {"gap": deck.the(play.gap)})
    if play.caida:
        lines.append(_("Caída: it matches the card just laid."))
    if play.limpia:
        lines.append(_("Limpia: the mesa is left empty."))
    else:
        left = plays.format_cards(play.mesa_after(example.position.mesa), deck)
        lines.append(_("Still on the mesa: %(cards)s.") % {"cards": left})
    return [*lines, *plays.withheld_sentences(play)]
