from django.urls import path

from .views import membership, table

urlpatterns = [
    path("circles/", membership.index, name="circles"),
    path("c/<str:code>/", membership.detail, name="circle"),
    path("c/<str:code>/join/", membership.join, name="circle-join"),
    path("c/<str:code>/leave/", membership.leave, name="circle-leave"),
    path("c/<str:code>/remove/", membership.remove, name="circle-remove"),
    path("c/<str:code>/new-link/", membership.change_link, name="circle-link"),
    path("c/<str:code>/table/", table.table, name="circle-table"),
    path("c/<str:code>/table/settings/", table.table_settings, name="circle-settings"),
    path("c/<str:code>/table/weekly.ics", table.calendar, name="circle-calendar"),
    path("c/<str:code>/<str:text>/", membership.detail, name="circle-day"),
    path("t/<str:code>/keep/", table.keep, name="keep-table"),
    path("t/<str:code>/circle/", table.from_match, name="table-circle"),
]
