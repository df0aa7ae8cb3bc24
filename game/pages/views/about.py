from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.players.middleware import COOKIE_AGE
from game.replays.models import MAX_UPLOADS
from game.scorekeeper import labels as scorekeeper_labels
from game.tables.services import chat
from game.tournaments import labels as tournament_labels

from .. import cleanup


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    context = {
        "contact": settings.CONTACT,
        "contact_link": _link_to(settings.CONTACT),
        "cookie_days": COOKIE_AGE // (24 * 3600),
        "backup_days": settings.BACKUP_MAX_DAYS,
        "cleanup": cleanup,
        "tournament_expiry": tournament_labels.describe_expiry(),
        "scoresheet_expiry": scorekeeper_labels.describe_expiry(),
        "remarks": chat.MAX_MESSAGES,
        "uploads": MAX_UPLOADS,
    }
    return render(request, "pages/about.html", context)


def _link_to(contact: str) -> str:
    """Anything but a web or mail address is shown as it is."""
    if len(contact.split()) != 1:
        return ""
    if contact.startswith(("https://", "http://", "mailto:", "tel:")):
        return contact
    return f"mailto:{contact}" if "@" in contact[1:] else ""
