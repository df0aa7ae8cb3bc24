from collections.abc import Iterable
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from game.players.forms import NameField
from game.rules import DECK, OPTIONS, PRESETS, Chica, Ending
from game.rules.counting import HALF_THE_DECK
from game.rules.dealing import SEAT_COUNTS
from game.rules.ruleset import normalize_name
from game.rules.score_checks import OUTRIGHT
from game.rules.scorekeeping import Call, ScoreCall
from game.tables.forms import RulesForm
from game.web.forms import (
    FlagField,
    Form,
    LineField,
    NumberField,
    OneOfField,
    SwitchField,
    TextField,
)

from . import scores
from .competition.fixtures import Format
from .entries import MAX_PLAYER_NAME, MAX_TEAM_NAME, Entry
from .lists import Reading, read_list
from .models import MAX_TITLE, Tournament
from .services.results import Typed
from .unheaded import Layout

SIDES = (0, 1)


def name_field(most: int = MAX_PLAYER_NAME, required: bool = False) -> LineField:
    messages = NameField.default_error_messages
    return LineField(max_length=most, required=required, error_messages=messages)


class LookForm(Form):
    """What a page that looks again already shows, and which part of a long list it wants."""

    stamp = TextField(80)
    round = NumberField()
    page = NumberField()
    #: Between a spreadsheet's cells, as Excel expects where the comma marks decimals.
    semicolons = FlagField()


class TitleForm(Form):
    title = LineField(
        max_length=MAX_TITLE,
        error_messages={
            "required": _("Give the tournament a name."),
            "max_length": _("A tournament’s name can have up to %(limit_value)s characters."),
        },
    )


class PlayForm(RulesForm):
    """How a tournament is played."""

    format = TextField()
    third_place = SwitchField()
    final_chicas = OneOfField("final_chicas", (0, *OPTIONS["chicas_to_win"]), 0)

    def clean_format(self) -> Format:
        name = "_".join(normalize_name(self.cleaned_data["format"]).replace("-", " ").split())
        if name and name not in list(Format):
            raise ValidationError(
                gettext('"%(name)s" must be one of these: %(allowed)s.'),
                params={"name": "format", "allowed": ", ".join(Format)},
            )
        return Format(name or Format.KNOCKOUT)

    def play(self) -> dict[str, Any]:
        """As a Tournament's fields."""
        asked = self.accepted()
        has_final = asked["format"] != Format.ROUND_ROBIN
        return {
            "format": asked["format"],
            "rules": asked["rules"].options(),
            "third_place": has_final and asked["third_place"],
            "final_chicas": asked["final_chicas"] if has_final else 0,
        }


class SettingsForm(TitleForm, PlayForm):
    @classmethod
    def of(cls, tournament: Tournament) -> "SettingsForm":
        options = tournament.ruleset.options()
        differences = {
            key: {n: str(value).lower() for n, value in options.items() - rules.options().items()}
            for key, rules in PRESETS.items()
        }
        preset = min(differences, key=lambda key: len(differences[key]))
        plain = {
            n: getattr(tournament, n) for n in ("title", "format", "third_place", "final_chicas")
        }
        return cls(initial=plain | differences[preset] | {"rules": preset})


class ListForm(Form):
    entrants = TextField()
    #: A line with one name is a person to be drawn into a pair, and not a team.
    alone = SwitchField()
    layout = TextField(20)

    def reading(self, pairs: bool, taken: Iterable[Entry] = ()) -> Reading:
        """Even if another field is at fault, so that all can be mended at once."""
        self.is_valid()
        asked = self.cleaned_data
        layout = Layout(asked["layout"]) if asked["layout"] in list(Layout) else None
        return read_list(asked["entrants"], pairs, asked["alone"], taken, layout)


class DraftForm(ListForm, PlayForm):
    """A new tournament, as far as it matters to how its list is read and how long it will be."""

    seats = OneOfField("seats", SEAT_COUNTS, 4)
    signing_up = SwitchField()
    #: The button that only shows how the list is read.
    check = FlagField()


class NewTournamentForm(TitleForm, DraftForm):
    field_order = ["title"]


class DrawForm(Form):
    in_order = FlagField()
    draws = NumberField()


class SigningUpForm(Form):
    signing_up = SwitchField()


class SignUpForm(Form):
    name = name_field(required=True)
    partner = name_field()
    team = name_field(MAX_TEAM_NAME)

    def entry(self, pairs: bool) -> Entry:
        asked = self.accepted()
        if pairs and (asked["partner"] or asked["team"]):
            return Entry(asked["team"], (asked["name"], asked["partner"]))
        return Entry(players=(asked["name"],), alone=pairs)


class PlaceForm(Form):
    position = OneOfField("position", SIDES, 0)
    name = name_field(required=True)


class NamesForm(Form):
    team = name_field(MAX_TEAM_NAME)
    first = name_field()
    second = name_field()


class GameForm(Form):
    between = TextField(20)


class ResultForm(GameForm):
    """`scores` as one text, or two numbers for each chica and how it ended, if not on points."""

    scores = TextField(200)
    walkover = OneOfField("walkover", SIDES)
    agrees = TextField(20)
    replaces = TextField(20)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for chica in range(scores.MOST_CHICAS):
            self.fields.update({f"{name}{chica}": TextField(30) for name in ("a", "b", "ending")})

    def clean(self) -> dict[str, Any]:
        rows = [self._chica(chica) for chica in range(scores.MOST_CHICAS)]
        return self.cleaned_data | {"chicas": [chica for chica in rows if chica]}

    def typed(self) -> Typed:
        asked = self.accepted()
        chicas = asked["chicas"] or scores.chicas_in(asked["scores"])
        return Typed(chicas, *(asked[n] for n in ("walkover", "agrees", "between", "replaces")))

    def _chica(self, index: int) -> Chica | None:
        first, second, ending = (
            self.cleaned_data[f"{n}{index}"].strip() for n in ("a", "b", "ending")
        )
        how, _colon, side = ending.partition(":")
        is_outright = how in OUTRIGHT and side in ("0", "1")
        if not (first or second or is_outright):
            return None
        points = [
            NumberField().clean(each or ("0" if is_outright else "")) for each in (first, second)
        ]
        if None in points:
            raise ValidationError(gettext("Type the points of both sides, as whole numbers."))
        if is_outright:
            return Chica((points[0], points[1]), int(side), Ending(how))
        return scores.on_points(*points)


class NewSheetForm(RulesForm):
    first = name_field()
    second = name_field()


class SheetForm(Form):
    version = NumberField()
    undo = FlagField()
    again = FlagField()


class MarkForm(SheetForm):
    """A `call` such as "caida:0", or a count’s piles. One is enough if it is over half."""

    call = TextField(40)
    pile0 = TextField(10)
    pile1 = TextField(10)
    dealer = OneOfField("dealer", SIDES)

    def clean(self) -> dict[str, Any]:
        name, _colon, side = self.cleaned_data["call"].partition(":")
        if name == Call.COUNT:
            return self.cleaned_data | {"mark": self._count()}
        if name not in list(Call) or side not in ("0", "1"):
            raise ValidationError(gettext("These rules do not have that call."))
        return self.cleaned_data | {"mark": ScoreCall(Call(name), int(side))}

    def _count(self) -> ScoreCall:
        texts = [self.cleaned_data[name].strip() for name in ("pile0", "pile1")]
        first, second = piles = [NumberField().clean(text) for text in texts]
        known = [pile for pile in piles if pile is not None]
        if not known or len(known) < sum(map(bool, texts)):
            raise ValidationError(gettext("Type how many cards are in the larger pile."))
        if len(known) == 1 and known[0] <= HALF_THE_DECK:
            raise ValidationError(gettext("With 20 cards or fewer, type the other pile too."))
        # Uncounted, it is taken to hold something: a falla is claimed by typing 0.
        other = int(known[0] < len(DECK))
        dealer = self.cleaned_data.get("dealer")
        if first == second and dealer is None:
            raise ValidationError(gettext("The piles are equal, so choose who dealt."))
        counted = (other if first is None else first, other if second is None else second)
        return ScoreCall(Call.COUNT, dealer or 0, counted)
