from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from game.bots.puzzles import Theme
from game.web.forms import FlagField, Form, NumberField, TextField


class ThemeForm(Form):
    theme = TextField(40)

    def clean_theme(self) -> Theme | None:
        text = self.cleaned_data["theme"]
        if text and text not in tuple(Theme):
            raise ValidationError(
                _('"%(name)s" must be one of these: %(allowed)s.'),
                params={"name": "theme", "allowed": ", ".join(Theme)},
            )
        return Theme(text) if text else None


class PlaybackForm(ThemeForm):
    """What to show of a try that is over. It has no effect before then."""

    solution = FlagField()
    step = NumberField()
    #: Animate the play that leads to this step.
    animate = FlagField()
    #: Go on to the later steps without being asked.
    autoplay = FlagField()


class PuzzleMoveForm(Form):
    move = forms.CharField(max_length=40)
    #: The number of plays that the page shows.
    ply = forms.IntegerField(min_value=0)
