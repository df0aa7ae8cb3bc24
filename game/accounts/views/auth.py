"""Signing up, signing in and out, and getting back into an account without its password."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from game.players import devices
from game.players.identity import get_identity
from game.players.stale_forms import for_any_player
from game.players.throttling import RateLimit
from game.web.forms import NextForm, clean_or_400, posted
from game.web.types import Request

from .. import emails, forms, services, signup_prompt
from .helpers import password_view, render_form, render_recovery_code

# A class or an office may all sign up at once.
SIGN_UPS = RateLimit("accounts", per_player=20, per_ip=100, seconds=600)


@password_view
def sign_up(request: HttpRequest) -> HttpResponse:
    if request.method != "POST" and services.account_of(request):
        return redirect("account")
    form = forms.NewAccountForm(posted(request), initial=_next(request))
    if form.is_valid():
        with form.catch_refusal():
            SIGN_UPS.spend(request)
            data = form.cleaned_data
            code = services.create(request, data["username"], data["password"], data["ticket"])
            return render_recovery_code(request, code, data["next"])
    return render_form(request, "accounts/new_account.html", form)


@for_any_player
@password_view
def sign_in(request: HttpRequest) -> HttpResponse:
    form = forms.SignInForm(posted(request), initial=_next(request))
    if form.is_valid():
        with form.catch_refusal():
            data = form.cleaned_data
            account = services.sign_in(request, data["username"], data["password"])
            message = _("You are signed in as %(name)s.")
            messages.success(request, message % {"name": account.username})
            return HttpResponseRedirect(_after_sign_in(request, data["next"]))
    return render_form(request, "accounts/sign_in.html", form)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    """A player without an account stays signed in, unless they are on someone else's browser."""
    if services.account_of(request) or get_identity(request).previous():
        devices.sign_out(request)
        messages.info(request, _("You are signed out."))
    return redirect("home")


@for_any_player
@password_view
def recover(request: HttpRequest) -> HttpResponse:
    form = forms.RecoveryForm(posted(request), initial=_next(request))
    if form.is_valid():
        with form.catch_refusal():
            data = form.cleaned_data
            code = services.recover(
                request, data["username"], data["code"], data["password"], data["ticket"]
            )
            return render_recovery_code(request, code, _after_sign_in(request, data["next"]))
    return render_form(request, "accounts/recover.html", form)


@for_any_player
@password_view
def request_password_reset(request: HttpRequest) -> HttpResponse:
    emails.require_server()
    form = forms.ResetRequestForm(posted(request))
    if form.is_valid():
        with form.catch_refusal():
            emails.send_password_reset(request, form.cleaned_data["who"])
            messages.info(request, _("If that account has an address, a link is on its way to it."))
            return redirect("sign-in")
    return render_form(request, "accounts/ask_for_reset.html", form)


@for_any_player
@password_view
def reset_password(request: HttpRequest, token: str) -> HttpResponse:
    account = emails.read_reset_token(token)
    form = forms.NewPasswordForm(posted(request), initial=_next(request))
    if form.is_valid():
        with form.catch_refusal():
            data = form.cleaned_data
            code = services.reset(request, account, data["password"], data["ticket"])
            return render_recovery_code(request, code, _after_sign_in(request, data["next"]))
    return render_form(request, "accounts/reset.html", form, account=account)


@require_POST
def decline_sign_up(request: Request) -> HttpResponse:
    signup_prompt.decline(request)
    if request.htmx:
        return HttpResponse()
    return redirect(clean_or_400(NextForm(request.POST))["next"])


def _next(request: HttpRequest) -> dict[str, str]:
    return clean_or_400(NextForm(request.GET))


def _after_sign_in(request: HttpRequest, next_path: str) -> str:
    """First asks whether what was played on this browser without an account is theirs too."""
    if devices.previous_guest(request):
        return reverse("bring", query={"next": next_path})
    return next_path
