from django.urls import path

from .views import table

urlpatterns = [
    path("c/<str:code>/table/", table.table, name="circle-table"),
    path("c/<str:code>/table/settings/", table.customs, name="circle-customs"),
    path("c/<str:code>/table/weekly.ics", table.calendar, name="circle-calendar"),
    path("t/<str:code>/circle/", table.way_back, name="table-circle"),
]
