"""The forms of the sandbox, the tracker and the drill. They ignore suits, which never matter."""

import re
from collections.abc import Iterable
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.rules import DECK, RANKS, SUITS
from game.rules.errors import short_repr
from game.rules.scoring import WINNING_SCORE
from game.tables.forms import RulesForm
from game.web.forms import Form, NumberField, OneOfField

from .links import rules_query

# Matches a rank with an optional suit, or any other character that is not a separator.
_TOKEN = re.compile(r"([1-7AJQK])[OCEB]?|[^\s,+]")


class TrackerForm(Form):
    ply = NumberField()


class DrillForm(Form):
    """How many cards are left of each of the `ranks`."""

    def __init__(self, data: QueryDict | None, ranks: Iterable[str]) -> None:
        super().__init__(data)
        self.fields = {
            rank: forms.IntegerField(min_value=0, max_value=len(SUITS)) for rank in ranks
        }


class RanksField(forms.Field):
    """Parses "34J", "3, 4, j" or "3e 4b Jc", from one parameter or several, into "34J"."""

    widget = forms.MultipleHiddenInput

    def __init__(self, only_one: str = "") -> None:
        """Pass the field's name as `only_one` if it accepts a single rank."""
        super().__init__(required=False)
        self.only_one = only_one

    def to_python(self, value: Any) -> str:
        ranks = ""
        for token in _TOKEN.finditer(" ".join(value).upper()):
            if token[1] is None:
                message = _("%(text)s is not a rank. Write each as one of these: %(ranks)s.")
                params = {"text": short_repr(token[0]), "ranks": " ".join(RANKS)}
                raise ValidationError(message, params=params)
            rank = token[1].replace("1", "A")
            if ranks and self.only_one:
                message = _('"%(name)s" takes only one card.')
                raise ValidationError(message, params={"name": self.only_one})
            if rank in ranks:
                raise ValidationError(_("The mesa never holds two cards of one rank."))
            ranks += rank
        return "".join(sorted(ranks, key=RANKS.index))


class AmountField(NumberField):
    """A number from 0 to `most`. An empty value is an error; an absent one gets `default`."""

    def __init__(
        self,
        noun: Promise | str,
        maximum: int,
        required_message: Promise | str,
        default: int | None = None,
    ) -> None:
        super().__init__()
        self.noun, self.maximum, self.required_message, self.initial = (
            noun,
            maximum,
            required_message,
            default,
        )

    def to_python(self, value: Any) -> int | None:
        text = self.initial if value is None else value.strip()
        if text in (None, ""):
            raise ValidationError(str(self.required_message))
        number = super().to_python(text)
        if number is None or number > self.maximum:
            message = _("%(what)s must be a whole number from 0 to %(most)s.")
            raise ValidationError(message, params={"what": self.noun, "most": self.maximum})
        return number


def _score(required_message: Promise | str) -> AmountField:
    return AmountField(gettext_lazy("A score"), WINNING_SCORE - 1, required_message, 0)


def _pile(required_message: Promise | str) -> AmountField:
    return AmountField(gettext_lazy("A pile"), len(DECK), required_message)


class SandboxForm(RulesForm):
    # The example to show if the query string has none of the `position_fields`.
    default_query: str
    position_fields: set[str]

    def __init__(self, query: QueryDict) -> None:
        is_asked = query.keys() & self.position_fields
        super().__init__(
            query if is_asked else QueryDict(f"{self.default_query}&{query.urlencode()}")
        )

    @property
    def query(self) -> dict[str, str]:
        """The form's values as link parameters. An invalid number is kept as it was typed."""
        own = (name for name in self.declared_fields if name != "rules")
        kept = {name: self.cleaned_data.get(name, self._as_typed(name)) for name in own}
        return {name: str(value) for name, value in kept.items()} | rules_query(
            self.cleaned_data["rules"]
        )

    def _as_typed(self, name: str) -> Any:
        field = self.fields[name]
        return (self[name].value() if isinstance(field, AmountField) else field.initial) or ""


class CaptureForm(SandboxForm):
    default_query, position_fields = "mesa=2356&card=5&last=5", {"mesa", "card"}
    # The rank given as `last`, if it was ignored because it is not on the mesa.
    last_is_gone = ""

    mesa = RanksField()
    card = RanksField(only_one="card")
    last = RanksField(only_one="last")
    score = _score(gettext_lazy("Fill in your points so far, even if they are 0."))

    def clean(self) -> dict[str, Any]:
        values = super().clean()
        if not self.errors and not values["card"]:
            self.add_error(None, _("Choose the card to play."))
        if not self.errors and values["last"] not in values["mesa"]:
            self.last_is_gone, values["last"] = values["last"], ""
        return values


class CountForm(SandboxForm):
    default_query, position_fields = "pile=22&pile2=15", {"pile", "pile2"}

    pile = _pile(gettext_lazy("Fill in our cards, even if they are 0."))
    pile2 = _pile(gettext_lazy("Fill in their cards, even if they are 0."))
    score = _score(gettext_lazy("Fill in our points before, even if they are 0."))
    score2 = _score(gettext_lazy("Fill in their points before, even if they are 0."))
    dealer = OneOfField("dealer", (1, 2), 2)

    def clean(self) -> dict[str, Any]:
        values = super().clean()
        if not self.errors and (cards := values["pile"] + values["pile2"]) > len(DECK):
            message = _("Those piles hold %(cards)s cards, and the deck has only %(deck)s.")
            self.add_error(None, message % {"cards": cards, "deck": len(DECK)})
        return values
