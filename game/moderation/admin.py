from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from game.players.models import Player
from game.tables.admin import ReadOnlyAdminMixin

from .models import Report


@admin.register(Report)
class ReportAdmin(ReadOnlyAdminMixin, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["name", "reason", "text", "handled", "is_barred", "created_at"]
    list_filter = ["handled", "reason"]
    list_select_related = ["about"]
    fields = ["name", "about", "reported_by", "by", "reason", "text", "link", "context", "handled"]
    ordering = ["handled", "-pk"]
    actions = ["bar", "dismiss"]

    @admin.display(boolean=True, description="barred")
    def is_barred(self, report: Report) -> bool:
        return report.about.barred

    @admin.display(description="people who have reported them")
    def reported_by(self, report: Report) -> int:
        return Report.objects.filter(about=report.about_id).values("by").distinct().count()

    @admin.display(description="place")
    def link(self, report: Report) -> Any:
        return format_html('<a href="{0}">{0}</a>', report.place)

    @admin.action(description="Bar them from everything public", permissions=["moderate"])
    def bar(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        Player.objects.filter(pk__in=list(reports.values_list("about", flat=True))).update(
            barred=True
        )
        self.dismiss(request, reports, "Barred.")

    @admin.action(description="Mark as handled", permissions=["moderate"])
    def dismiss(
        self, request: HttpRequest, reports: QuerySet[Report], how: str = "Handled."
    ) -> None:
        chosen = list(reports)
        Report.objects.filter(pk__in=[report.pk for report in chosen]).update(handled=True)
        for report in chosen:
            self.log_change(request, report, how)
        self.message_user(request, f"Reports handled: {len(chosen)}.")
