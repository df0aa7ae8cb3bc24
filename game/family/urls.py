from django.urls import path

from . import views

urlpatterns = [
    path("c/<str:code>/table/", views.table, name="circle-table"),
    path("c/<str:code>/table/settings/", views.customs, name="circle-customs"),
    path("c/<str:code>/table/weekly.ics", views.calendar, name="circle-calendar"),
    path("t/<str:code>/circle/", views.way_back, name="table-circle"),
]
