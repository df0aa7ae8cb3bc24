"""What the account views share."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from game.web.forms import Form

from .. import services


def password_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Accepts GET and POST, and keeps the POST data out of error reports."""
    return sensitive_post_parameters()(require_http_methods(["GET", "HEAD", "POST"])(view))


def render_form(request: HttpRequest, template: str, form: Form, **context: Any) -> HttpResponse:
    context |= {"form": form, "ticket": services.new_ticket()}
    return render(request, template, context, status=form.status)


def render_recovery_code(request: HttpRequest, code: str, next_path: str) -> HttpResponse:
    context = {"code": code, "account": services.account_of(request), "next": next_path}
    return render(request, "accounts/recovery_code.html", context)
