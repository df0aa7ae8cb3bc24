"""What a table's views accept, and the rules of a new match, which several apps ask for."""

from dataclasses import replace
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from game.players.forms import NameField
from game.rules import DECK, OPTIONS, Pick, RulesError, Ruleset, parse_rules, position_from_json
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
    """A preset, and any option that is set beside it. Every field is optional."""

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


class ShownForm(Form):
    """What the page that asks already has: the table at ply `since`, and at that `version`."""

    since = NumberField()
    version = NumberField()
    #: The page's own id, the same in its requests and on its socket.
    tab = TextField(32)

    def as_typed(self, name: str) -> str:
        """What the next page needs in order to show that field as it was left."""
        return self[name].value() or ""


class PageForm(ShownForm):
    #: The ply of the last count that was dismissed without JavaScript.
    seen = NumberField()
    #: The page is out of sight.
    hidden = FlagField()
    #: It has said yes to a rematch, and goes there as soon as there is one.
    again = FlagField()


class StandInForm(ShownForm):
    seat = NumberField()


class AskForm(ShownForm):
    seat = NumberField()
    name = NameField(required=False)


class DecisionForm(ShownForm):
    onlooker = NumberField()
    seat = NumberField()
    yes = FlagField()


class OpenChatForm(ShownForm):
    allowed = SwitchField()


class JoinChatForm(ShownForm):
    name = NameField()


class RematchForm(ShownForm):
    no = FlagField()
    #: To go on with those who have said yes.
    without = FlagField()


class MoveForm(ShownForm):
    """The rules judge the move, and the service the ply, under the match's lock."""

    move = TextField()
    ply = NumberField()
    #: By eye, in place of a `move`: the `card` touched in the hand, and each to `take` with it.
    pick = FlagField()
    card = TextField()
    take = forms.Field(required=False, widget=forms.MultipleHiddenInput)

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if not values["move"] and (values["pick"] or values["card"] or values["take"]):
            return values | {"move": Pick(values["card"], tuple(values["take"]))}
        return values

    def as_typed(self, name: str) -> str:
        touched = (self.cleaned_data["card"], *self.cleaned_data["take"])
        return " ".join(card for card in DECK if card in touched)


class PreviewForm(Form):
    """One card, and the mesa as the page shows it. Their `position` lacks only score and rules."""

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


class TalkForm(ShownForm):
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
