"""The base of every form, and the fields that several apps use."""

import json
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest, QueryDict
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from .exceptions import Refusal

# Invisible characters that are kept: emoji and some scripts need joiners, and flags need tags.
_HARMLESS_FORMATS = {"\u200c", "\u200d", *map(chr, range(0xE0020, 0xE0080))}
_BLANK_LETTERS = set("\u115f\u1160\u2800\u3164\uffa0")


class Form(forms.Form):
    """A view uses it like any Django form:

    form = TitleForm(posted(request))
    if form.is_valid():
        with form.catch_refusal():
            return redirect(services.rename(form.cleaned_data["title"]))
    return render(request, "page.html", {"form": form}, status=form.status)
    """

    _error_status = 400

    @contextmanager
    def catch_refusal(self) -> Iterator[None]:
        """Turns a service's Refusal into an error of this form."""
        try:
            yield
        except Refusal as refusal:
            self._error_status = refusal.status
            self.add_error(refusal.field if refusal.field in self.fields else None, refusal.message)

    @property
    def status(self) -> int:
        """The HTTP status of the page that shows this form."""
        return self._error_status if self.errors else 200

    @property
    def values(self) -> dict[str, Any]:
        """For templates: each field's submitted or initial value, with "" for None."""
        return {field.name: "" if field.value() is None else field.value() for field in self}


def posted(request: HttpRequest) -> QueryDict | None:
    """The data to bind a form to. Unlike `request.POST or None`, it binds an empty POST too."""
    return request.POST if request.method == "POST" else None


def clean_or_400(form: forms.Form) -> dict[str, Any]:
    """The cleaned data of a form that nobody types in, such as a button or a query string."""
    if not form.is_valid():
        raise Refusal(str(next(iter(form.errors.values()))[0]))
    return form.cleaned_data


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
    """Optional text that is cut to length, and validated later by the rules or a service."""

    def __init__(self, max_length: int | None = None) -> None:
        super().__init__(required=False)
        self.max_length = max_length

    def to_python(self, value: Any) -> str:
        return str(value or "")[: self.max_length]


class NumberField(forms.Field):
    """A whole number, or None if it is missing or is anything else."""

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: Any) -> int | None:
        text = "" if value is None else str(value).strip()
        return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None


class SwitchField(forms.Field):
    """True only for "on", which a ticked checkbox sends."""

    def __init__(self, required: bool = False, **options: Any) -> None:
        super().__init__(required=required, **options)

    def to_python(self, value: Any) -> bool | None:
        return True if value == "on" else None if self.required else False


class FlagField(TextField):
    """True if the name is in the data at all, as that of a pressed submit button is."""

    def to_python(self, value: Any) -> Any:
        return value is not None


class OneOfField(forms.Field):
    """One of the given numbers or booleans. A blank gives `default`."""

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


@cache
def time_zones() -> list[str]:
    places = (zone for zone in available_timezones() if "/" in zone and zone[:4] != "Etc/")
    return [*sorted(places), "UTC"]


class TimeZoneField(TextField):
    """One of `time_zones()`, in any case. A blank gives Ecuador's."""

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value).strip().replace(" ", "_") or settings.TIME_ZONE
        if zone := next((each for each in time_zones() if each.lower() == typed.lower()), None):
            return zone
        raise ValidationError(_("That time zone is not known. Pick one from the list."))


class NextForm(Form):
    """Where to go afterwards, if that is a page of this site; otherwise home."""

    next = TextField()

    def clean_next(self) -> str:
        path: str = self.cleaned_data["next"]
        is_ours = path.startswith("/") and url_has_allowed_host_and_scheme(path, None)
        return path if is_ours and path.isprintable() else "/"
