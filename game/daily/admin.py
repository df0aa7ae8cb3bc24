"""An operator can find, rename and delete circles. Days are not here, since they hold seeds."""

from typing import TYPE_CHECKING

from django.contrib import admin
from django.http import HttpRequest

from game.circles.services import memberships
from game.players.admin_search import ByName

from .models import Circle

if TYPE_CHECKING:
    _CircleAdmin = admin.ModelAdmin[Circle]
else:
    _CircleAdmin = admin.ModelAdmin


@admin.register(Circle)
class CircleAdmin(ByName, _CircleAdmin):
    list_display = ["name", "maker", "created_at"]
    list_select_related = ["maker"]
    ordering = ["-pk"]
    search_fields = ["name", "=code", "members__name"]
    fields = ["name", "maker", "member_names", "created_at"]
    readonly_fields = ["maker", "member_names", "created_at"]
    view_on_site = False

    @admin.display(description="Members")
    def member_names(self, circle: Circle) -> str:
        return ", ".join(member.name for member in memberships().filter(circle=circle))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
