"""Texts that explain the count."""

from django.utils.translation import gettext as _

from game.rules import Award, Basis, Count
from game.rules.counting import HALF_THE_DECK


def award_sentence(award: Award, count: Count) -> str:
    """Explains an award's points, and the score limit if that cancelled them."""
    values = {"cards": count.piles[award.side], "worth": award.worth}
    match award.basis:
        case Basis.CARDS:
            text = _("%(cards)s cards: %(sum)s.") % (values | {"sum": _sum(count)})
        case Basis.MAJORITY_UNDER_20 if award.worth:
            text = _("%(cards)s cards: under 20, the larger pile scores %(worth)s.") % values
        case Basis.MAJORITY_UNDER_20:
            text = _("%(cards)s cards: at this table a pile under 20 scores nothing.") % values
        case Basis.FALLA:
            text = _("Falla: the other side took no cards, which scores %(worth)s.") % values
        case _ if award.worth:
            text = _("%(cards)s cards each: %(worth)s to the side that did not deal.") % values
        case _:
            text = _("%(cards)s cards each: at this table that tie scores nothing.") % values
    if award.stopped_at is None:
        return text
    return (
        text
        + " "
        + _("But with %(limit)s points or more, that does not count.") % {"limit": award.stopped_at}
    )


def _sum(count: Count) -> str:
    total = count.base + count.over
    if count.base:
        text = f"{count.base} + {count.over} = {total}"
    else:
        text = _("%(over)s over twenty") % {"over": count.over}
    if count.rounding:
        return _("%(sum)s, rounded up to %(even)s") % {"sum": text, "even": total + count.rounding}
    return text


def count_aloud(count: Count) -> tuple[int, range]:
    """Returns how players count a pile aloud: the cards set aside, and the numbers then called."""
    if count.awards[0].basis != Basis.CARDS:
        return 0, range(0)
    first = count.base or 1
    called = range(first, count.base + count.over + 1)
    return HALF_THE_DECK + count.over - len(called), called
