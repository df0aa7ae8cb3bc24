from django.urls import path

from . import views

urlpatterns = [
    path("t/<str:code>/report/", views.report_at_table, name="report-table"),
    path("players/<str:username>/report/", views.report_profile, name="report-player"),
    path("me/blocked/", views.blocked, name="blocked"),
]
