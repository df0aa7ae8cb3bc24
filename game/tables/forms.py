"""The forms of a table's views, and the rules form that several apps extend."""

from dataclasses import replace
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from game.players.forms import NameField
from game.rules import (
    DECK,
    OPTIONS,
    Card,
    Pick,
    RulesError,
    Ruleset,
    parse_rules,
    position_from_json,
)
from game.rules.error_messages import translate_error
from game.rules.ruleset import CLASICO
from game.web.forms import (
    FlagField,
    Form,
    NumberField,
    OneOfField,
    SwitchField,
    TextField,
    plain_text,
)
from game.words.sayings import SAYINGS

MAX_CHAT = 140


class RulesForm(Form):
    """A preset, and options that override it. Every field is optional."""

    rules = TextField()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.update({name: OneOfField(name, values) for name, values in OPTIONS.items()})

    def clean_rules(self) -> Ruleset:
        try:
            return parse_rules(self.cleaned_data["rules"].strip() or "clasico")
        except RulesError as error:
            raise ValidationError(translate_error(error)) from None

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        options = {name: values[name] for name in OPTIONS if values.get(name) is not None}
        return values | {"rules": replace(values.get("rules", CLASICO), **options)}


class TableActionForm(Form):
    """`since` and `version` are the ply and the version of the table that the page shows."""

    since = NumberField()
    version = NumberField()


class PageForm(TableActionForm):
    #: The ply of the last count that was dismissed without JavaScript.
    seen = NumberField()
    #: The tab is in the background.
    hidden = FlagField()
    #: The player has accepted a rematch: redirect to it when it exists.
    again = FlagField()


class StandInForm(TableActionForm):
    seat = NumberField()


class SeatRequestForm(TableActionForm):
    seat = NumberField()
    name = NameField(required=False)


class SeatDecisionForm(TableActionForm):
    onlooker = NumberField()
    seat = NumberField()
    yes = FlagField()


class OpenChatForm(TableActionForm):
    allowed = SwitchField()


class JoinChatForm(TableActionForm):
    name = NameField()


class RematchForm(TableActionForm):
    no = FlagField()
    #: Start with only those who have accepted.
    without = FlagField()


class MoveForm(TableActionForm):
    """The service validates the move and the ply, under the match's lock."""

    move = TextField()
    ply = NumberField()
    #: By eye, instead of `move`: the `card` from the hand, and a `take` for each mesa card.
    pick = FlagField()
    card = TextField()
    take = forms.Field(required=False, widget=forms.MultipleHiddenInput)

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if not values["move"] and (values["pick"] or values["card"] or values["take"]):
            return values | {"move": Pick(values["card"], tuple(values["take"]))}
        return values

    @property
    def picked_cards(self) -> tuple[Card, ...]:
        """The real cards among those that were sent, to show a refused pick again."""
        touched = (self.cleaned_data["card"], *self.cleaned_data["take"])
        return tuple(card for card in DECK if card in touched)


class PreviewForm(Form):
    """Cleans a card and the mesa into a `position`, to which the view adds the score and rules."""

    card = TextField(2)
    mesa = TextField(40)
    last = TextField(2)

    def clean(self) -> dict[str, Any]:
        card, mesa, last = (self.cleaned_data[name] for name in ("card", "mesa", "last"))
        try:
            position = position_from_json(
                {"hand": [card], "mesa": mesa.split(), "last": last or None}
            )
        except RulesError as error:
            raise ValidationError(translate_error(error)) from None
        return {"position": position}


class ChatForm(TableActionForm):
    saying = TextField()
    text = TextField()

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data["saying"] in SAYINGS:
            return self.cleaned_data | {"text": ""}
        if not (line := plain_text(self.cleaned_data["text"])):
            raise ValidationError(_("Type something to say."))
        if len(line) > MAX_CHAT:
            message = _("A message can have up to %(limit)s characters.")
            raise ValidationError(message, params={"limit": MAX_CHAT})
        return self.cleaned_data | {"saying": "", "text": line}
