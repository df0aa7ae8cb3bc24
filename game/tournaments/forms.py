from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from game.players.forms import NameField
from game.rules import OPTIONS, PRESETS, Chica, Ending
from game.rules.dealing import SEAT_COUNTS
from game.rules.ruleset import normalize_name
from game.rules.score_checks import OUTRIGHT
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
from .competition.fixtures import MAX_ENTRANTS, MIN_ENTRANTS, Format, Plan, make_plan
from .competition.outcomes import Outcome, OutcomeType
from .competition.standings import LAST_RESORTS, Criterion
from .confirmations import make_token
from .contact_details import remove_contact_details
from .importer.forms import EntrantListForm
from .lineups import MAX_PLAYER_NAME, MAX_TEAM_NAME, Lineup
from .models import MAX_TITLE, Tournament
from .services.results import SubmittedResult

SIDES = (0, 1)
MAX_TYPED_NAME = 200


class PublicNameField(LineField):
    """The name of a player or a pair, which anyone with the link can read."""

    def __init__(self, max_length: int = MAX_PLAYER_NAME, required: bool = False) -> None:
        messages = NameField.default_error_messages
        super().__init__(max_length=max_length, required=required, error_messages=messages)

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value)
        name = remove_contact_details(typed[:MAX_TYPED_NAME])
        if typed and not name:
            raise ValidationError(
                gettext("Everyone will see this, so type a name, not a number or an email address.")
            )
        return name


class EditForm(Form):
    #: A token of the values that the page showed. See `confirm_overwrite`.
    seen = TextField(20)


class PollForm(Form):
    """The query string of a public page."""

    #: Identifies what a polling page already shows.
    stamp = TextField(80)
    round = NumberField()
    page = NumberField()
    #: Excel expects semicolons in a CSV file where the comma is the decimal mark.
    semicolons = FlagField()


class TitleForm(EditForm):
    title = LineField(
        max_length=MAX_TITLE,
        error_messages={
            "required": _("Give the tournament a name."),
            "max_length": _("A tournament’s name can have up to %(limit_value)s characters."),
        },
    )


class FormatForm(RulesForm):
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

    def get_options(self) -> dict[str, Any]:
        """Values for the Tournament's fields."""
        data = self.cleaned_data
        has_final = data["format"] != Format.ROUND_ROBIN
        return {
            "format": data["format"],
            "rules": data["rules"].options(),
            "third_place": has_final and data["third_place"],
            "final_chicas": data["final_chicas"] if has_final else 0,
        }


class TournamentSettingsForm(TitleForm, FormatForm):
    @classmethod
    def for_tournament(cls, tournament: Tournament) -> "TournamentSettingsForm":
        options = tournament.ruleset.options()
        differences = {
            key: {n: str(value).lower() for n, value in options.items() - rules.options().items()}
            for key, rules in PRESETS.items()
        }
        # The form shows the nearest preset, and the options that differ from it.
        preset = min(differences, key=lambda key: len(differences[key]))
        seen = make_token(tournament.settings)
        return cls(
            initial=tournament.settings | differences[preset] | {"rules": preset, "seen": seen}
        )


class AddEntrantsForm(EntrantListForm):
    #: For a latecomer, the index of a group or of a bye.
    place = NumberField()


class PreviewListForm(EntrantListForm, FormatForm):
    """The fields of a new tournament that affect how its list is read and how long it will be."""

    seats = OneOfField("seats", SEAT_COUNTS, 4)

    def get_plan(self) -> Plan | None:
        data, count = self.cleaned_data, self.count
        if self.data.get("format") and "format" in data and MIN_ENTRANTS <= count <= MAX_ENTRANTS:
            return make_plan(data["format"], count, data["third_place"])
        return None


class NewTournamentForm(TitleForm, PreviewListForm):
    signing_up = SwitchField()


class DrawForm(Form):
    in_order = FlagField()
    draws = NumberField()


class OrganiserForm(Form):
    organiser = NumberField()


class SigningUpForm(Form):
    signing_up = SwitchField()


class SignUpForm(Form):
    name = PublicNameField(required=True)
    partner = PublicNameField()
    team = PublicNameField(MAX_TEAM_NAME)

    def get_lineup(self, pairs: bool) -> Lineup:
        data = self.cleaned_data
        if pairs and (data["partner"] or data["team"]):
            return Lineup(data["team"], (data["name"], data["partner"]))
        return Lineup(players=(data["name"],), alone=pairs)


class PlaceForm(EditForm):
    position = OneOfField("position", SIDES, 0)
    name = PublicNameField(required=True)


class RenameForm(EditForm):
    team = PublicNameField(MAX_TEAM_NAME)
    first = PublicNameField()
    second = PublicNameField()

    @classmethod
    def for_lineup(cls, lineup: Lineup) -> "RenameForm":
        names = dict(zip(("first", "second"), lineup.players, strict=False))
        return cls(initial={"team": lineup.team, "seen": make_token(lineup), **names})


class GameForm(Form):
    #: A token of the two entrants that the page showed.
    between = TextField(20)


class ResultForm(GameForm):
    """Takes `scores` as one text, or the fields a0, b0 and ending0, a1... for each chica."""

    scores = TextField(200)
    walkover = OneOfField("walkover", SIDES)
    both_absent = SwitchField()
    agrees = TextField(20)
    replaces = TextField(20)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for chica in range(scores.MAX_CHICAS):
            self.fields.update({f"{name}{chica}": TextField(30) for name in ("a", "b", "ending")})

    @classmethod
    def for_outcome(cls, outcome: Outcome | None) -> "ResultForm":
        """Filled in with the present result, ready for a correction."""
        initial: dict[str, Any] = {}
        chicas = outcome.chicas if outcome and outcome.way == OutcomeType.PLAYED else ()
        for index, chica in enumerate(chicas):
            initial[f"a{index}"], initial[f"b{index}"] = chica.scores
            if chica.ending in OUTRIGHT:
                initial[f"ending{index}"] = f"{chica.ending}:{chica.winner}"
        return cls(initial=initial)

    def clean(self) -> dict[str, Any]:
        rows = [self._clean_chica(chica) for chica in range(scores.MAX_CHICAS)]
        return self.cleaned_data | {"chicas": [chica for chica in rows if chica]}

    def get_result(self) -> SubmittedResult:
        data = self.cleaned_data
        chicas = data["chicas"] or scores.parse_scores(data["scores"])
        return SubmittedResult(
            chicas,
            data["walkover"],
            data["both_absent"],
            data["agrees"],
            data["between"],
            data["replaces"],
        )

    def _clean_chica(self, index: int) -> Chica | None:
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
        return scores.chica_on_points(*points)


class SwapSeedsForm(EditForm):
    first = NumberField()
    second = NumberField()

    def __init__(self, data: QueryDict | None, order: Sequence[int]) -> None:
        super().__init__(data, initial={"seen": make_token(order)})
        self.order = order

    def clean(self) -> dict[str, Any]:
        first, second = self.cleaned_data["first"], self.cleaned_data["second"]
        if first == second or first not in self.order or second not in self.order:
            raise ValidationError({"second": gettext("Choose two different entrants.")})
        moves = {first: self.order.index(second), second: self.order.index(first)}
        return self.cleaned_data | {"moves": moves}


class SeedsForm(EditForm):
    """A seed for each entrant who can move. Those with an unchanged seed make room, in order."""

    #: The order that the page showed, which tells what was changed on it.
    shown = TextField(1000)

    def __init__(self, data: QueryDict | None, order: Sequence[int]) -> None:
        super().__init__(
            data, initial={"seen": make_token(order), "shown": " ".join(map(str, order))}
        )
        shown = data.get("shown", "").split() if data else []
        if sorted(shown) == sorted(map(str, order)):
            order = list(map(int, shown))
        self.seeds = {entrant: seed for seed, entrant in enumerate(order, 1)}
        for entrant, seed in self.seeds.items():
            self.fields[f"seed{entrant}"] = forms.IntegerField(required=False, initial=seed)

    def clean(self) -> dict[str, Any]:
        typed = {
            n: self.cleaned_data[f"seed{n}"]
            for n in self.seeds
            if self.cleaned_data.get(f"seed{n}") is not None
        }
        free, chosen = [self.seeds[entrant] for entrant in typed], {}
        for entrant, seed in typed.items():
            if seed != self.seeds[entrant]:
                if seed not in free:
                    raise ValidationError(
                        {f"seed{entrant}": gettext("That seed is not available.")}
                    )
                chosen[entrant] = seed
                free.remove(seed)
        chosen |= zip([entrant for entrant in typed if entrant not in chosen], free, strict=True)
        return self.cleaned_data | {
            "moves": {entrant: seed - 1 for entrant, seed in chosen.items()}
        }


class TieForm(EditForm):
    #: The tied entrants' numbers, best first.
    order = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    method = forms.TypedChoiceField(
        choices=[(each, each) for each in LAST_RESORTS], coerce=Criterion
    )

    def clean_order(self) -> tuple[int, ...]:
        order = tuple(map(NumberField().clean, self.cleaned_data["order"] or ()))
        if None in order or len(set(order)) < len(order):
            raise ValidationError(gettext("Give each place to a different entrant."))
        return order


class RoundChicasForm(EditForm):
    """One field for each round, named by its round key."""

    def __init__(self, data: QueryDict | None, current: Mapping[str, int]) -> None:
        super().__init__(data, initial={"seen": make_token(current), **current})
        self.fields |= {key: OneOfField(key, OPTIONS["chicas_to_win"]) for key in current}

    def clean(self) -> dict[str, Any]:
        chicas = {key: value for key, value in self.cleaned_data.items() if key != "seen" and value}
        return self.cleaned_data | {"chicas": chicas}
