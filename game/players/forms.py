from typing import Any, Self

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from game.web.forms import FlagField, Form, LineField, NextForm, TextField

from .identity import get_player
from .names import MAX_NAME, distinct_name, is_reserved
from .preferences import CHOICES


class NameField(LineField):
    default_error_messages = {
        "required": _("Type a name, so that the others know who you are."),
        "max_length": _("That name is too long: it can have up to %(limit_value)s characters."),
    }

    def __init__(self, required: bool = True) -> None:
        super().__init__(max_length=MAX_NAME, required=required)

    def clean(self, value: Any) -> str:
        """A name that looks like a bot's, or like "You", gets a number after it."""
        name: str = super().clean(value)
        return distinct_name(name, [name]) if is_reserved(name) else name


class NameForm(Form):
    name = NameField()

    @classmethod
    def for_visitor(cls, request: HttpRequest) -> Self:
        """Bound for a POST. The name starts as the one that the player last typed."""
        player = get_player(request)
        known = {"name": player.name if player else ""}
        return cls(known | request.POST.dict()) if request.method == "POST" else cls(initial=known)


class MergeForm(NextForm):
    """Confirms a merge of two players, or with `apart` declines it."""

    apart = FlagField()


class SettingsForm(NextForm):
    """Any of the table settings, and the language. An unknown value is ignored."""

    language = TextField()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.update({name: TextField() for name in CHOICES})

    def clean_language(self) -> str:
        language: str = self.cleaned_data["language"]
        return language if language in dict(settings.LANGUAGES) else ""
