"""Making an account, and getting into one."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from game.players import devices, previous_players
from game.players.identity import get_player
from game.players.throttling import RateLimit
from game.web.exceptions import Refusal
from game.web.forms import Form, NextForm
from game.web.types import Request

from .. import emails, forms, services, signup_prompt

# A class or an office may all sign up at once.
NEW_ACCOUNTS = RateLimit("accounts", per_player=20, per_ip=100, seconds=600)


def takes_secrets(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    return sensitive_post_parameters()(require_http_methods(["GET", "HEAD", "POST"])(view))


def ask(
    request: HttpRequest,
    form_class: type[Form],
    template: str,
    act: Callable[[dict[str, Any]], HttpResponse],
    **context: Any,
) -> HttpResponse:
    """Shows a form, or acts on it. One that is refused comes back with why, and what was typed."""
    if request.method != "POST":
        form = form_class(initial={"next": NextForm.read(request.GET)["next"]})
    else:
        form = form_class(request.POST)
        try:
            return act(form.accepted())
        except Refusal as refusal:
            form.refused(refusal)
    context |= {"form": form, "ticket": services.new_ticket()}
    return render(request, template, context, status=form.status)


def show_code(request: HttpRequest, code: str, then: str) -> HttpResponse:
    context = {"code": code, "account": services.account_of(request), "next": then}
    return render(request, "accounts/recovery_code.html", context)


def _after_entering(had_played: bool, then: str) -> str:
    return reverse("bring", query={"next": then}) if had_played else then


def _is_guest_who_played(request: HttpRequest) -> bool:
    return get_player(request) is not None and services.account_of(request) is None


@takes_secrets
def new(request: HttpRequest) -> HttpResponse:
    def act(asked: dict[str, Any]) -> HttpResponse:
        NEW_ACCOUNTS.spend(request)
        code = services.create(request, asked["username"], asked["password"], asked["ticket"])
        return show_code(request, code, asked["next"])

    if request.method != "POST" and services.account_of(request):
        return redirect("account")
    return ask(request, forms.NewAccountForm, "accounts/new_account.html", act)


@takes_secrets
def sign_in(request: HttpRequest) -> HttpResponse:
    def act(asked: dict[str, Any]) -> HttpResponse:
        had_played = _is_guest_who_played(request)
        account = services.sign_in(request, asked["username"], asked["password"])
        messages.success(request, _("You are signed in as %(name)s.") % {"name": account.username})
        return HttpResponseRedirect(_after_entering(had_played, asked["next"]))

    return ask(request, forms.SignInForm, "accounts/sign_in.html", act)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    """A guest stays, unless this browser was someone else before: they could not get back in."""
    if services.account_of(request) or previous_players.latest(request):
        devices.leave(request)
        messages.info(request, _("You are signed out."))
    return redirect("home")


@takes_secrets
def recover(request: HttpRequest) -> HttpResponse:
    def act(asked: dict[str, Any]) -> HttpResponse:
        then = _after_entering(_is_guest_who_played(request), asked["next"])
        given = (asked[name] for name in ("username", "code", "password", "ticket"))
        return show_code(request, services.recover(request, *given), then)

    return ask(request, forms.RecoveryForm, "accounts/recover.html", act)


@takes_secrets
def ask_for_reset(request: HttpRequest) -> HttpResponse:
    def act(asked: dict[str, Any]) -> HttpResponse:
        emails.send_resets(request, asked["who"])
        messages.info(request, _("If that account has an address, a link is on its way to it."))
        return redirect("sign-in")

    emails.require_server()
    return ask(request, forms.ResetRequestForm, "accounts/ask_for_reset.html", act)


@takes_secrets
def reset(request: HttpRequest, token: str) -> HttpResponse:
    def act(asked: dict[str, Any]) -> HttpResponse:
        then = _after_entering(_is_guest_who_played(request), asked["next"])
        code = services.reset(request, account, asked["password"], asked["ticket"])
        return show_code(request, code, then)

    account = emails.to_reset(token)
    return ask(request, forms.NewPasswordForm, "accounts/reset.html", act, account=account)


@require_POST
def decline(request: Request) -> HttpResponse:
    signup_prompt.decline(request)
    return HttpResponse() if request.htmx else redirect(NextForm.read(request.POST)["next"])
