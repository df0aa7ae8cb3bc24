from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from game.rules import RulesError
from game.rules.error_messages import translate_error
from game.web.forms import FlagField, Form, NumberField, TextField

from .uploads import parse_upload


class ViewpointForm(Form):
    """A position and a point of view. Whatever makes no sense is ignored."""

    move = NumberField()
    after = NumberField()
    step = NumberField()
    seat = NumberField()
    open = TextField()
    animate = FlagField()


class UploadForm(Form):
    """A file, or else pasted text. Its records are the clean `documents`, less those `left_out`."""

    file = forms.FileField(required=False, allow_empty_file=True)
    text = TextField()

    def clean(self) -> dict[str, Any]:
        if file := self.cleaned_data.get("file"):
            content = file.read()
        elif text := self.cleaned_data["text"].strip():
            # A chat app's marks for code come along when a record is copied from one.
            content = text.strip("`").removeprefix("json").encode(errors="replace")
        else:
            raise ValidationError(_("Choose a file, or paste a record."))
        try:
            documents, left_out = parse_upload(content)
        except RulesError as error:
            raise ValidationError(translate_error(error)) from None
        return {"documents": documents, "left_out": left_out}
