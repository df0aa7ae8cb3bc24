"""What someone who is signed in can see and change."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from game.players import devices
from game.players.identity import get_visitor
from game.players.models import Device

from .. import emails, forms, services
from ..models import Account
from .auth import ask, show_code, takes_secrets

AccountView = Callable[[HttpRequest, Account], HttpResponse]


def signed_in(view: AccountView) -> Callable[[HttpRequest], HttpResponse]:
    @wraps(view)
    def checked(request: HttpRequest) -> HttpResponse:
        if account := services.account_of(request):
            return view(request, account)
        return redirect(reverse("sign-in", query={"next": reverse("account")}))

    return checked


@require_safe
@signed_in
def page(request: HttpRequest, account: Account) -> HttpResponse:
    context = {"account": account, "devices": devices.listed(get_visitor(request))}
    return render(request, "accounts/account.html", context)


@require_POST
@signed_in
def sign_device_out(request: HttpRequest, account: Account) -> HttpResponse:
    named = Device.objects.filter(handle=forms.DeviceForm.read(request.POST)["device"])
    with transaction.atomic():
        devices.end(account.player_id, named.exclude(key=get_visitor(request).key))
    messages.info(request, _("That device is signed out."))
    return redirect("account")


@takes_secrets
@signed_in
def change_password(request: HttpRequest, account: Account) -> HttpResponse:
    def act(asked: dict[str, Any]) -> HttpResponse:
        services.confirm(request, account, asked["present"])
        services.change_password(request, account, asked["password"])
        messages.success(request, _("The password is changed, and other devices are signed out."))
        return redirect("account")

    return ask(request, forms.ChangePasswordForm, "accounts/password.html", act, account=account)


@takes_secrets
@signed_in
def new_code(request: HttpRequest, account: Account) -> HttpResponse:
    def act(asked: dict[str, Any]) -> HttpResponse:
        services.confirm(request, account, asked["present"])
        code = services.new_code(account, asked["ticket"])
        return show_code(request, code, reverse("account"))

    return ask(request, forms.PresentPasswordForm, "accounts/new_code.html", act, account=account)


@takes_secrets
@signed_in
def address(request: HttpRequest, account: Account) -> HttpResponse:
    def act(asked: dict[str, Any]) -> HttpResponse:
        services.confirm(request, account, asked["present"])
        if asked["email"]:
            emails.propose(request, account, asked["email"])
            sent = _("We are sending a link to %(address)s. Open it to confirm the address.")
            messages.info(request, sent % {"address": asked["email"]})
        else:
            emails.set_address(account, "")
            messages.info(request, _("The account has no address now."))
        return redirect("account")

    emails.require_server()
    return ask(request, forms.AddressForm, "accounts/address.html", act, account=account)


@takes_secrets
def confirm_address(request: HttpRequest, token: str) -> HttpResponse:
    """Only the POST confirms: mail programs fetch links by themselves."""
    account, proposed = emails.proposed(token)
    if request.method != "POST":
        context = {"account": account, "address": proposed}
        return render(request, "accounts/confirm_address.html", context)
    emails.set_address(account, proposed)
    messages.success(request, _("The address is confirmed."))
    return redirect("account" if services.account_of(request) else "home")
