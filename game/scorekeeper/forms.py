from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from game.rules import DECK
from game.rules.counting import HALF_THE_DECK
from game.rules.scorekeeping import Call, ScoreCall
from game.tables.forms import RulesForm
from game.tournaments.forms import SIDES, PublicNameField
from game.web.forms import FlagField, Form, NumberField, OneOfField, TextField

from .services import Tap


class NewScoresheetForm(RulesForm):
    first = PublicNameField()
    second = PublicNameField()


class ScoresheetVersionForm(Form):
    #: The version of the sheet that the page showed.
    version = NumberField()


class TapForm(ScoresheetVersionForm):
    """One button of the scoresheet: undo, redo, again, a `call` such as "caida:0", or a count."""

    undo = FlagField()
    redo = FlagField()
    again = FlagField()
    call = TextField(40)
    pile0 = TextField(10)
    pile1 = TextField(10)
    dealer = OneOfField("dealer", SIDES)
    tap = TextField(32)
    previous_tap = TextField(32)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        button = next((name for name in ("undo", "redo", "again") if data[name]), None)
        action: Any = button or self._clean_call()
        return data | {"tap": Tap(action, data["version"], data["tap"], data["previous_tap"])}

    def _clean_call(self) -> ScoreCall:
        name, _colon, side = self.cleaned_data["call"].partition(":")
        if name == Call.COUNT:
            return self._clean_count()
        if name not in list(Call) or side not in ("0", "1"):
            raise ValidationError(_("These rules do not have that call."))
        return ScoreCall(Call(name), int(side))

    def _clean_count(self) -> ScoreCall:
        """One pile is enough if it has more than half of the deck."""
        texts = [self.cleaned_data[name].strip() for name in ("pile0", "pile1")]
        first, second = piles = [NumberField().clean(text) for text in texts]
        known = [pile for pile in piles if pile is not None]
        if not known or len(known) < sum(map(bool, texts)):
            raise ValidationError(_("Type how many cards are in the larger pile."))
        if len(known) == 1 and known[0] <= HALF_THE_DECK:
            raise ValidationError(_("With 20 cards or fewer, type the other pile too."))
        # A pile left blank counts as one card, so that only a typed 0 claims a falla.
        blank = int(known[0] < len(DECK))
        dealer = self.cleaned_data.get("dealer")
        if first == second and dealer is None:
            raise ValidationError(_("The piles are equal, so choose who dealt."))
        counted = (blank if first is None else first, blank if second is None else second)
        return ScoreCall(Call.COUNT, dealer or 0, counted)
