"""The base of every form, and the fields that several apps use."""

import json
import unicodedata
from collections.abc import Iterable
from typing import Any, Self

from django import forms
from django.core.exceptions import ValidationError
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from .exceptions import Refusal

# Emoji and several scripts need the joiners, and flags need the tags.
_HARMLESS_FORMATS = {"\u200c", "\u200d", *map(chr, range(0xE0020, 0xE0080))}
_BLANK_LETTERS = set("\u115f\u1160\u2800\u3164\uffa0")


class Form(forms.Form):
    #: Why it was refused, and the status of the page that shows it again.
    problem, status = "", 200

    @classmethod
    def read(cls, data: Any, **options: Any) -> dict[str, Any]:
        """The clean values. Raises Refusal, for a form that is not shown again."""
        return cls(data, **options).accepted()

    def accepted(self) -> dict[str, Any]:
        if not self.is_valid():
            raise Refusal(self.problems[0])
        return self.cleaned_data

    def refused(self, refusal: Refusal) -> Self:
        """Keeps why it was turned down, which may be for more than its fields."""
        self.problem, self.status = refusal.message, refusal.status
        return self

    @property
    def shown(self) -> dict[str, Any]:
        """What each field shows: what was typed in it, or else its initial value."""
        return {field.name: "" if field.value() is None else field.value() for field in self}

    @property
    def problems(self) -> list[str]:
        return [str(message) for errors in self.errors.values() for message in errors]


def plain_text(text: str) -> str:
    """One line, without the control characters that could reorder or hide the text around it."""
    kept = "".join(
        char
        for char in unicodedata.normalize("NFC", text)
        if char.isspace()
        or char in _HARMLESS_FORMATS
        or (unicodedata.category(char) not in ("Cc", "Cf", "Cs") and char not in _BLANK_LETTERS)
    )
    line = " ".join(kept.split())
    visible = any(unicodedata.category(char)[0] in "LNPS" for char in line)
    return line if visible else ""


class LineField(forms.CharField):
    """A short text that others will read."""

    def to_python(self, value: Any) -> str:
        return plain_text(value or "")


class TextField(forms.Field):
    """Optional text that the code behind the form will judge, so that it can name the fault."""

    def __init__(self, most: int | None = None) -> None:
        super().__init__(required=False)
        self.most = most

    def to_python(self, value: Any) -> str:
        return str(value or "")[: self.most]


class NumberField(forms.Field):
    """A whole number, or None if it is missing or is anything else."""

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: Any) -> int | None:
        text = "" if value is None else str(value).strip()
        return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None


class SwitchField(forms.Field):
    """True only for what a ticked box sends."""

    def __init__(self, required: bool = False, **options: Any) -> None:
        super().__init__(required=required, **options)

    def to_python(self, value: Any) -> bool | None:
        return True if value == "on" else None if self.required else False


class FlagField(TextField):
    """True if it is there at all, as the name of the button that was pressed is."""

    def to_python(self, value: Any) -> Any:
        return value is not None


class OneOfField(forms.Field):
    """One of some numbers or switches, in any case. A blank is `default`; a wrong one is named."""

    def __init__(self, name: str, values: Iterable[int], default: int | None = None) -> None:
        super().__init__(required=False, initial=default)
        self.name, self.spellings = name, {json.dumps(value): value for value in values}

    def to_python(self, value: Any) -> Any:
        if not (text := str(value or "").strip().lower()):
            return self.initial
        if (text := text.lstrip("0") or "0") not in self.spellings:
            raise ValidationError(
                _('"%(name)s" must be one of these: %(allowed)s.'),
                params={"name": self.name, "allowed": ", ".join(self.spellings)},
            )
        return self.spellings[text]


class NextForm(Form):
    """Where to go afterwards, if that is a page of this site; otherwise home."""

    next = TextField()

    def clean_next(self) -> str:
        path: str = self.cleaned_data["next"]
        is_ours = path.startswith("/") and url_has_allowed_host_and_scheme(path, None)
        return path if is_ours and path.isprintable() else "/"
