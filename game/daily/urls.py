from django.urls import path

from game.circles.views import membership

from . import views

urlpatterns = [
    path("daily/", views.day, name="daily"),
    path("daily/archive/", views.archive, name="daily-archive"),
    path("daily/archive/<str:text>/", views.archive, name="daily-month"),
    path("daily/name/", views.world_name, name="daily-name"),
    path("daily/<str:text>/", views.day, name="daily-day"),
    path("t/<str:code>/daily/", views.result, name="daily-result"),
    path("circles/", membership.index, name="circles"),
    path("c/<str:code>/", membership.page, name="circle"),
    path("c/<str:code>/join/", membership.join, name="circle-join"),
    path("c/<str:code>/leave/", membership.leave, name="circle-leave"),
    path("c/<str:code>/remove/", membership.remove, name="circle-remove"),
    path("c/<str:code>/new-link/", membership.change_link, name="circle-link"),
    path("c/<str:code>/<str:text>/", membership.page, name="circle-day"),
]
