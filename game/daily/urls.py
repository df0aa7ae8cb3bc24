from django.urls import path

from . import circle_views, views

urlpatterns = [
    path("daily/", views.day, name="daily"),
    path("daily/archive/", views.archive, name="daily-archive"),
    path("daily/archive/<str:text>/", views.archive, name="daily-month"),
    path("daily/name/", views.world_name, name="daily-name"),
    path("daily/<str:text>/", views.day, name="daily-day"),
    path("t/<str:code>/daily/", views.result, name="daily-result"),
    path("circles/", circle_views.index, name="circles"),
    path("c/<str:code>/", circle_views.page, name="circle"),
    path("c/<str:code>/join/", circle_views.join, name="circle-join"),
    path("c/<str:code>/leave/", circle_views.leave, name="circle-leave"),
    path("c/<str:code>/remove/", circle_views.remove, name="circle-remove"),
    path("c/<str:code>/new-link/", circle_views.change_link, name="circle-link"),
    path("c/<str:code>/<str:text>/", circle_views.page, name="circle-day"),
]
