"""The account's own pages: its devices, password, recovery code and email address."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from game.players import devices
from game.players.identity import get_identity
from game.players.models import Device
from game.players.stale_forms import for_any_player
from game.web.forms import clean_or_400, posted

from .. import emails, forms, services
from ..models import Account
from .helpers import password_view, render_form, render_recovery_code

AccountView = Callable[[HttpRequest, Account], HttpResponse]


def account_required(view: AccountView) -> Callable[[HttpRequest], HttpResponse]:
    @wraps(view)
    def wrapper(request: HttpRequest) -> HttpResponse:
        if account := services.account_of(request):
            return view(request, account)
        return redirect(reverse("sign-in", query={"next": reverse("account")}))

    return wrapper


@require_safe
@account_required
def detail(request: HttpRequest, account: Account) -> HttpResponse:
    key = get_identity(request).key
    listed = Device.objects.filter(player=account.player_id).signed_in(first=key)
    context = {"account": account, "devices": listed, "this_key": key}
    return render(request, "accounts/account.html", context)


@require_POST
@account_required
def sign_device_out(request: HttpRequest, account: Account) -> HttpResponse:
    chosen = Device.objects.filter(handle=clean_or_400(forms.DeviceForm(request.POST))["device"])
    devices.end(account.player_id, chosen.exclude(key=get_identity(request).key))
    messages.info(request, _("That device is signed out."))
    return redirect("account")


@password_view
@account_required
def change_password(request: HttpRequest, account: Account) -> HttpResponse:
    form = forms.ChangePasswordForm(posted(request))
    if form.is_valid():
        with form.catch_refusal():
            services.check_password(request, account, form.cleaned_data["present"])
            services.change_password(request, account, form.cleaned_data["password"])
            message = _("The password is changed, and other devices are signed out.")
            messages.success(request, message)
            return redirect("account")
    return render_form(request, "accounts/password.html", form, account=account)


@password_view
@account_required
def new_recovery_code(request: HttpRequest, account: Account) -> HttpResponse:
    form = forms.PresentPasswordForm(posted(request))
    if form.is_valid():
        with form.catch_refusal():
            services.check_password(request, account, form.cleaned_data["present"])
            code = services.new_code(account, form.cleaned_data["ticket"])
            return render_recovery_code(request, code, reverse("account"))
    return render_form(request, "accounts/new_code.html", form, account=account)


@password_view
@account_required
def change_email(request: HttpRequest, account: Account) -> HttpResponse:
    emails.require_server()
    form = forms.EmailForm(posted(request), initial={"email": account.user.email})
    if form.is_valid():
        with form.catch_refusal():
            services.check_password(request, account, form.cleaned_data["present"])
            if email := form.cleaned_data["email"]:
                emails.send_confirmation(request, account, email)
                message = _("We are sending a link to %(address)s. Open it to confirm the address.")
                messages.info(request, message % {"address": email})
            else:
                account.set_email("")
                messages.info(request, _("The account has no address now."))
            return redirect("account")
    return render_form(request, "accounts/address.html", form, account=account)


@for_any_player
@password_view
def confirm_email(request: HttpRequest, token: str) -> HttpResponse:
    """Only the POST confirms, because mail programs fetch links by themselves."""
    account, email = emails.read_confirmation_token(token)
    if request.method != "POST":
        context = {"account": account, "address": email}
        return render(request, "accounts/confirm_address.html", context)
    account.set_email(email)
    messages.success(request, _("The address is confirmed."))
    return redirect("account" if services.account_of(request) else "home")
