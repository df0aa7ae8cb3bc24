"""A player's push settings, and the tap on a push. They are here to read circles and tables."""

from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import resolve
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from game.circles.models import Member
from game.notifications.models import (
    NoticeType,
    PushKind,
    PushMessage,
    PushSettings,
    PushSubscription,
)
from game.notifications.push.subscriptions import save_settings
from game.notifications.push.views import CHANGES, get_device_context
from game.players.identity import get_player_id
from game.tables.models import Match
from game.web.forms import posted, time_zones

from ..forms import NotificationsForm


@require_http_methods(["GET", "HEAD", "POST"])
def my_notifications(request: HttpRequest) -> HttpResponse:
    player_id = get_player_id(request)
    saved = PushSettings.objects.filter(player=player_id).first()
    members = Member.objects.active().filter(player=player_id)
    memberships = list(members.select_related("circle"))
    initial = NotificationsForm.initial_for(saved or PushSettings())
    initial["muted"] = [str(each.pk) for each in memberships if each.muted]
    form = NotificationsForm(posted(request), initial=initial)
    subscriptions = PushSubscription.objects.filter(device__player=player_id)
    if form.is_valid():
        with form.catch_refusal(), transaction.atomic():
            CHANGES.spend(request)
            save_settings(request, form.model_values())
            muted = [each.pk for each in memberships if str(each.pk) in form.cleaned_data["muted"]]
            members.filter(pk__in=muted).update(muted=True)
            members.exclude(pk__in=muted).update(muted=False)
            if subscriptions.exists():
                messages.success(request, _("Saved, for all your devices."))
            else:
                messages.success(request, _("Saved. Now turn notifications on, or none will come."))
            return redirect("my-notifications")
    context = get_device_context(request) | {
        "form": form,
        "has_zone": saved is not None,
        "memberships": memberships,
        "subscriptions": subscriptions.select_related("device").order_by("created_at"),
        "daily_label": PushKind.DAILY.label,
        "zones": time_zones(),
    }
    return render(request, "pages/me_notifications.html", context, status=form.status)


@require_safe
def open_push(request: HttpRequest, id: UUID) -> HttpResponse:
    """Where a tap on a notification leads. Only its reader learns the path."""
    theirs = PushMessage.objects.filter(subscription__device__player=get_player_id(request))
    if (path := theirs.filter(pk=id).values_list("path", flat=True).first()) is None:
        return redirect("home")
    # A notification stays on the phone after everyone has left its waiting room.
    page = resolve(path)
    if page.url_name == "table" and not Match.objects.filter(code=page.kwargs["code"]).exists():
        messages.info(request, NoticeType.TABLE_CLOSED.label)
        return redirect("friends")
    return redirect(path)
