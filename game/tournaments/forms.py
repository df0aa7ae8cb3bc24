from collections.abc import Iterable
from typing import Any

from django.core.exceptions import ValidationError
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
from .competition.fixtures import Format
from .competition.outcomes import Outcome, OutcomeType
from .lineups import MAX_PLAYER_NAME, MAX_TEAM_NAME, Lineup
from .lists import Reading, read_list
from .models import MAX_TITLE, Tournament
from .services.results import SubmittedResult
from .unheaded import Layout

SIDES = (0, 1)


class PublicNameField(LineField):
    """The name of a player or a pair, which anyone with the link can read."""

    def __init__(self, max_length: int = MAX_PLAYER_NAME, required: bool = False) -> None:
        messages = NameField.default_error_messages
        super().__init__(max_length=max_length, required=required, error_messages=messages)


class PollForm(Form):
    """The query string of a public page."""

    #: Identifies what a polling page already shows.
    stamp = TextField(80)
    round = NumberField()
    page = NumberField()
    #: Excel expects semicolons in a CSV file where the comma is the decimal mark.
    semicolons = FlagField()


class TitleForm(Form):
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
        plain = {
            n: getattr(tournament, n) for n in ("title", "format", "third_place", "final_chicas")
        }
        return cls(initial=plain | differences[preset] | {"rules": preset})


class ListForm(Form):
    entrants = TextField()
    #: A line with one name is a person to be drawn into a pair, and not a team.
    alone = SwitchField()
    layout = TextField(20)

    def reading(self, pairs: bool, taken: Iterable[Lineup] = ()) -> Reading:
        """Even if another field is at fault, so that all can be mended at once."""
        self.is_valid()
        data = self.cleaned_data
        layout = Layout(data["layout"]) if data["layout"] in list(Layout) else None
        return read_list(data["entrants"], pairs, data["alone"], taken, layout)


class DraftForm(ListForm, FormatForm):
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
    name = PublicNameField(required=True)
    partner = PublicNameField()
    team = PublicNameField(MAX_TEAM_NAME)

    def get_lineup(self, pairs: bool) -> Lineup:
        data = self.cleaned_data
        if pairs and (data["partner"] or data["team"]):
            return Lineup(data["team"], (data["name"], data["partner"]))
        return Lineup(players=(data["name"],), alone=pairs)


class PlaceForm(Form):
    position = OneOfField("position", SIDES, 0)
    name = PublicNameField(required=True)


class RenameForm(Form):
    team = PublicNameField(MAX_TEAM_NAME)
    first = PublicNameField()
    second = PublicNameField()

    @classmethod
    def for_lineup(cls, lineup: Lineup) -> "RenameForm":
        names = dict(zip(("first", "second"), lineup.players, strict=False))
        return cls(initial={"team": lineup.team, **names})


class GameForm(Form):
    #: A token of the two entrants that the page showed.
    between = TextField(20)


class ResultForm(GameForm):
    """Takes `scores` as one text, or the fields a0, b0 and ending0, a1... for each chica."""

    scores = TextField(200)
    walkover = OneOfField("walkover", SIDES)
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
            chicas, *(data[n] for n in ("walkover", "agrees", "between", "replaces"))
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
