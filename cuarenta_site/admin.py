"""The operator's pages at /admin/. What they show is in game/tables/admin.py."""

import logging
from typing import Any

from django.contrib.admin import AdminSite
from django.http import HttpRequest, HttpResponse

from game.players.limits import Limit

logger = logging.getLogger(__name__)

LOGINS = Limit("logins", per_guest=10, per_address=10, seconds=600)


class OperatorSite(AdminSite):
    site_header = site_title = "Cuarenta"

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
