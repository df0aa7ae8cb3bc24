from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from game.players.identity import get_identity, get_player_id
from game.players.throttling import RateLimit
from game.web.exceptions import Refusal
from game.web.forms import clean_or_400
from game.web.types import Request

from ..forms import OfferForm, SubscriptionForm, UnsubscribeForm
from ..models import PushSubscription
from . import keys, queue, subscriptions

CHANGES = RateLimit("push-changes", per_player=60, per_ip=2000, seconds=600)
TESTS = RateLimit("push-tests", per_player=10, per_ip=300, seconds=600)


def get_device_context(request: HttpRequest) -> dict[str, object]:
    """The context of the macro `push_switch`."""
    return {
        "subscription": subscriptions.get_subscription(request),
        "public_key": keys.get_public_key(),
    }


@require_safe
def offer(request: Request) -> HttpResponse:
    """The offer to turn push on. A page fetches it, so that its own view needs no query."""
    asked = clean_or_400(OfferForm(request.GET))
    if not request.htmx:
        return redirect("my-notifications")
    return render(request, "notifications/_offer.html", get_device_context(request) | asked)


@require_POST
def decline(request: Request) -> HttpResponse:
    CHANGES.spend(request)
    subscriptions.decline(request)
    return HttpResponse() if request.htmx else redirect("my-notifications")


@require_POST
def subscribe(request: HttpRequest) -> HttpResponse:
    asked = clean_or_400(SubscriptionForm(request.POST))
    CHANGES.spend(request)
    subscriptions.subscribe(request, **asked)
    return HttpResponse(content_type="text/plain")


@require_POST
def unsubscribe(request: HttpRequest) -> HttpResponse:
    asked = clean_or_400(UnsubscribeForm(request.POST))
    CHANGES.spend(request)
    theirs = PushSubscription.objects.filter(device__player=get_player_id(request))
    if subscription := theirs.filter(pk=asked["subscription"]).first():
        if subscription.device_id == get_identity(request).key:
            subscriptions.decline(request)
        subscription.delete()
        messages.success(request, _("That device will get no more notifications."))
    return redirect("my-notifications")


@require_POST
def send_test(request: HttpRequest) -> HttpResponse:
    if (subscription := subscriptions.get_subscription(request)) is None:
        raise Refusal(_("Notifications are off on this device. Turn them on first."), 409)
    TESTS.spend(request)
    queue.queue_test(subscription)
    text = _("A test is on its way. If it does not come, check this device’s own settings.")
    messages.success(request, text)
    return redirect("my-notifications")
