"""The page of a player's push settings. It is here because it also lists their circles."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from game.circles.models import Member
from game.notifications.models import PushKind, PushSettings, PushSubscription
from game.notifications.push.subscriptions import save_settings
from game.notifications.push.views import CHANGES, get_device_context
from game.players.identity import get_player_id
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
    if form.is_valid():
        with form.catch_refusal(), transaction.atomic():
            CHANGES.spend(request)
            save_settings(request, form.model_values())
            muted = [each.pk for each in memberships if str(each.pk) in form.cleaned_data["muted"]]
            members.filter(pk__in=muted).update(muted=True)
            members.exclude(pk__in=muted).update(muted=False)
            messages.success(request, _("Saved, for all your devices."))
            return redirect("my-notifications")
    subscriptions = PushSubscription.objects.filter(device__player=player_id)
    context = get_device_context(request) | {
        "form": form,
        "has_zone": saved is not None,
        "memberships": memberships,
        "subscriptions": subscriptions.select_related("device").order_by("created_at"),
        "daily_label": PushKind.DAILY.label,
        "zones": time_zones(),
    }
    return render(request, "pages/me_notifications.html", context, status=form.status)
