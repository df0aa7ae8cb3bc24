import re
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from game.players.names import MAX_NAME, folded, is_reserved
from game.web.forms import Form, LineField, NextForm, TextField

MAX_PASSWORD = 200


def _username(**options: Any) -> LineField:
    messages = {
        "required": _("Type the username."),
        "max_length": _("A username can have up to %(limit_value)s characters."),
    }
    return LineField(max_length=MAX_NAME, error_messages=messages, **options)


def _password() -> forms.CharField:
    messages = {
        "required": _("Type the password."),
        "max_length": _("A password can have up to %(limit_value)s characters."),
    }
    return forms.CharField(max_length=MAX_PASSWORD, strip=False, error_messages=messages)


class SignInForm(NextForm):
    username = _username()
    password = _password()


class NewPasswordForm(NextForm):
    """`username` is there for password managers, and to refuse a password that resembles it."""

    username = _username(required=False)
    password = _password()
    ticket = TextField(64)

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validate_password(password, User(username=folded(self.cleaned_data.get("username", ""))))
        return password


class NewAccountForm(NewPasswordForm):
    username = _username()

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if not re.fullmatch(r"[a-z0-9][a-z0-9._-]{2,23}", folded(username)):
            raise ValidationError(
                _(
                    "A username has 3 to 24 letters or digits, with no spaces. After the first, "
                    "it can also have dots and dashes."
                )
            )
        if is_reserved(username):
            raise ValidationError(_("That username is taken. Choose another, or sign in."))
        return username


class RecoveryForm(NewPasswordForm):
    username = _username()
    code = LineField(error_messages={"required": _("Type the recovery code.")})


class PresentPasswordForm(Form):
    present = _password()
    ticket = TextField(64)


class ChangePasswordForm(NewPasswordForm, PresentPasswordForm):
    pass


class EmailForm(PresentPasswordForm):
    """An empty `email` removes the account's email address."""

    email = forms.EmailField(
        required=False,
        max_length=254,
        error_messages={"invalid": _("That is not a mail address. Check it.")},
    )


class ResetRequestForm(Form):
    who = LineField(
        max_length=254, error_messages={"required": _("Type your username or your address.")}
    )


class DeviceForm(Form):
    device = forms.UUIDField(error_messages={"invalid": _("That device is already signed out.")})
