"""The scorekeeper's buttons, and why each call paid what it did."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.rules.scorekeeping import Call, ScoredCall
from game.words.counts import award_sentence
from game.words.names import isolate_bidi

#: Those that come up in every match, and so get the big buttons.
COMMON = (Call.CAIDA, Call.LIMPIA, Call.CAIDA_Y_LIMPIA, Call.RONDA)
LABELS = {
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


def told(paid: ScoredCall, names: Sequence[str]) -> str:
    mark = paid.mark
    if count := paid.count:
        parts = [
            f"{isolate_bidi(names[award.side])} +{award.points}. {award_sentence(award, count)}"
            for award in count.awards
        ]
    elif mark.call in (Call.FOUR_OF_A_KIND, Call.FOUR_CAIDAS):
        parts = [f"{isolate_bidi(names[mark.side])}: {LABELS[mark.call]}."]
    else:
        parts = [
            f"{isolate_bidi(names[mark.side])}: {LABELS[mark.call]} +{paid.points[mark.side]}."
        ]
    if paid.stopped_at:
        reason = _LIMITS.get(mark.call) or _("From %(limit)s on, it pays less.")
        parts.append(reason % {"limit": paid.stopped_at})
    if chica := paid.chica:
        score = f"{chica.scores[chica.winner]}–{chica.scores[1 - chica.winner]}"
        won = _("The chica goes to %(name)s, %(score)s.")
        parts.append(won % {"name": isolate_bidi(names[chica.winner]), "score": score})
        if chica.zapatero:
            loser = isolate_bidi(names[1 - chica.winner])
            parts.append(_("Zapatero, with under 10: %(side)s.") % {"side": loser})
    return " ".join(parts)
