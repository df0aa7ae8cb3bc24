"""The labels of the scorekeeper's buttons, and the explanation of each call's points."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.rules.scorekeeping import Call, ScoredCall
from game.words.counts import award_sentence
from game.words.names import isolate_bidi

from .models import UNUSED_LIFETIME

#: These calls happen in every match, so they get the big buttons.
COMMON_CALLS = (Call.CAIDA, Call.LIMPIA, Call.CAIDA_Y_LIMPIA, Call.RONDA)
CALL_NAMES = {
    Call.CAIDA: "Caída",
    Call.LIMPIA: "Limpia",
    Call.CAIDA_Y_LIMPIA: "Caída y limpia",
    Call.RONDA: "Ronda",
    Call.CAIDA_EN_RONDA: "Caída en ronda",
    Call.CAIDA_EN_RONDA_Y_LIMPIA: "Caída en ronda y limpia",
    Call.FOUR_OF_A_KIND: gettext_lazy("Four of a kind"),
    Call.FOUR_CAIDAS: gettext_lazy("Four caídas running"),
}
_LIMITS = {
    Call.RONDA: gettext_lazy("A ronda pays nothing from %(limit)s on."),
    Call.LIMPIA: gettext_lazy("A limpia pays nothing from %(limit)s on."),
    Call.CAIDA_Y_LIMPIA: gettext_lazy("A limpia pays nothing from %(limit)s on."),
}


def describe_call(scored: ScoredCall, names: Sequence[str]) -> str:
    mark = scored.mark
    if count := scored.count:
        parts = [
            f"{isolate_bidi(names[award.side])} +{award.points}. {award_sentence(award, count)}"
            for award in count.awards
        ]
    else:
        is_outright = mark.call in (Call.FOUR_OF_A_KIND, Call.FOUR_CAIDAS)
        points = "" if is_outright else f" +{scored.points[mark.side]}"
        parts = [f"{isolate_bidi(names[mark.side])}: {CALL_NAMES[mark.call]}{points}."]
    if scored.stopped_at:
        reason = _LIMITS.get(mark.call) or _("From %(limit)s on, it pays less.")
        parts.append(reason % {"limit": scored.stopped_at})
    if chica := scored.chica:
        score = f"{chica.scores[chica.winner]}–{chica.scores[1 - chica.winner]}"
        won = _("The chica goes to %(name)s, %(score)s.")
        parts.append(won % {"name": isolate_bidi(names[chica.winner]), "score": score})
        if chica.zapatero:
            loser = isolate_bidi(names[1 - chica.winner])
            parts.append(_("Zapatero: %(side)s, for finishing under 10 points.") % {"side": loser})
    return " ".join(parts)


def name_call(scored: ScoredCall, names: Sequence[str]) -> str:
    """Short enough for the undo and redo buttons."""
    if scored.count:
        return _("The count, %(points)s") % {"points": "{}–{}".format(*scored.points)}
    return f"{CALL_NAMES[scored.mark.call]}, {isolate_bidi(names[scored.mark.side])}"


def describe_expiry() -> str:
    text = _("A scorekeeper with no chica won is deleted after %(days)s days without a change.")
    return text % {"days": UNUSED_LIFETIME.days}
