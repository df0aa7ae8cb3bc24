"""A result as a few lines for a chat. They name no card."""

from django.utils.translation import gettext as _

from .models import Attempt


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−") if number else "0"


def share_text(attempt: Attempt, par: int | None, streak: int, link: str) -> str:
    """Each row ends in its score, so that it can be followed without seeing the colours."""
    assert attempt.margin is not None
    title = _("Cuarenta #%(number)s") if attempt.counted else _("Cuarenta #%(number)s (practice)")
    score = {"score": "{}–{}".format(*attempt.scores), "margin": signed(attempt.margin)}
    if attempt.resigned:
        facts = [_("I resigned at %(score)s") % score]
    elif attempt.won:
        facts = [_("I won %(score)s (%(margin)s)") % score]
    else:
        facts = [_("I lost %(score)s (%(margin)s)") % score]
    if par is not None:
        facts.append(_("par %(margin)s") % {"margin": signed(par)})

    lines = [title % {"number": attempt.number}, " · ".join(facts)]
    for row in attempt.grid:
        squares = "".join("🟩" if swing > 0 else "🟥" if swing else "⬜" for swing in row.swings)
        lines.append("{} {}–{}".format(squares, *row.scores))
    if streak > 1:
        lines.append("🔥 " + _("%(count)s days running") % {"count": streak})
    return "\n".join([*lines, link])
