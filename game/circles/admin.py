"""An operator can find, rename and delete circles."""

from typing import TYPE_CHECKING

from django.contrib import admin
from django.http import HttpRequest

from game.players.admin_search import NameSearchMixin

from .models import Circle

if TYPE_CHECKING:
    _CircleAdmin = admin.ModelAdmin[Circle]
else:
    _CircleAdmin = admin.ModelAdmin


@admin.register(Circle)
class CircleAdmin(NameSearchMixin, _CircleAdmin):
    list_display = ["name", "maker", "created_at"]
    list_select_related = ["maker"]
    ordering = ["-pk"]
    search_fields = ["name", "=code", "members__name"]
    fields = ["name", "maker", "member_names", "created_at"]
    readonly_fields = ["maker", "member_names", "created_at"]
    view_on_site = False

    @admin.display(description="Members")
    def member_names(self, circle: Circle) -> str:
        return ", ".join(member.name for member in circle.members.active())

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
