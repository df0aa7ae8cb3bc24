from django.urls import path

from . import views

urlpatterns = [
    path("daily/", views.day, name="daily"),
    path("daily/archive/", views.archive, name="daily-archive"),
    path("daily/archive/<str:text>/", views.archive, name="daily-month"),
    path("daily/name/", views.world_list, name="daily-name"),
    path("daily/<str:text>/", views.day, name="daily-day"),
    path("t/<str:code>/daily/", views.result, name="daily-result"),
]
