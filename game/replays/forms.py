from typing import Any

from django import forms
from django.utils.translation import gettext as _

from game.rules import RulesError
from game.rules.error_messages import translate_error
from game.tables.forms import MoveForm
from game.web.codes import read_token
from game.web.exceptions import Refusal
from game.web.forms import FlagField, Form, NumberField, TextField

from .uploads import parse_upload


class LeadingNumberField(NumberField):
    """Ignores what a chat added to the end of a link."""

    def to_python(self, value: Any) -> int | None:
        return super().to_python(read_token(value or "", r"\d+"))


class ViewpointForm(Form):
    """The URL parameters of a replay. Invalid values are ignored."""

    move = LeadingNumberField()
    after = LeadingNumberField()
    step = LeadingNumberField()
    seat = LeadingNumberField()
    open = TextField()
    animate = FlagField()


class PracticeForm(MoveForm):
    #: Show the best move instead of trying one.
    answer = FlagField()


class UploadForm(Form):
    file = forms.FileField(required=False, allow_empty_file=True)
    text = TextField()

    def read_records(self) -> tuple[list[dict[str, Any]], int]:
        """Parses the file or the text. This is slow, so the view checks its rate limit first."""
        file, text = self.cleaned_data["file"], self.cleaned_data["text"].strip()
        if not (file or text):
            raise Refusal(_("Choose a file, or paste a record."))
        try:
            return parse_upload(file.read() if file else text.encode(errors="replace"))
        except RulesError as error:
            raise Refusal(translate_error(error), field="file" if file else "text") from None
