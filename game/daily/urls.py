from django.urls import path

from game.web import converters  # noqa: F401

from . import views

urlpatterns = [
    path("daily/", views.day, name="daily"),
    path("daily/archive/", views.archive, name="daily-archive"),
    path("daily/archive/<str:text>/", views.archive, name="daily-month"),
    path("daily/name/", views.world_list, name="daily-name"),
    path("daily/<date:text>/", views.day, name="daily-day"),
    path("t/<str:code>/daily/", views.result, name="daily-result"),
]
