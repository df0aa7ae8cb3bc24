"""The admin site at /admin/. Each app registers its own models in its admin.py."""

import logging
from typing import Any

from django.contrib.admin import AdminSite
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from game.players.throttling import RateLimit

from .ops import auto_backups

logger = logging.getLogger(__name__)

LOGINS = RateLimit("logins", per_player=10, per_ip=10, seconds=600)


class OperatorSite(AdminSite):
    site_header = site_title = "Cuarenta"
    index_template = "admin/index_with_backup.html"

    def index(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> TemplateResponse:
        backup = auto_backups.latest()
        context: dict[str, Any] = {"backup": backup, "backup_label": _("Last good backup:")}
        if not backup or timezone.now() - backup.made_at > auto_backups.LATE_AFTER:
            context["backup_warning"] = _(
                "There is no backup from the last day. Unless the site is new or has just "
                "started, its log says why."
            )
        return super().index(request, context | (extra_context or {}))

    def login(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        if request.method != "POST":
            return super().login(request, extra_context)
        LOGINS.spend(request)
        response = super().login(request, extra_context)
        outcome = "succeeded" if request.user.is_staff else "failed"
        logger.info("An admin login from %s %s", request.META.get("REMOTE_ADDR"), outcome)
        return response
