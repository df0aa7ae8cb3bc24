from django.urls import path

from .views import circles, days

urlpatterns = [
    path("daily/", days.day, name="daily"),
    path("daily/archive/", days.archive, name="daily-archive"),
    path("daily/archive/<str:text>/", days.archive, name="daily-month"),
    path("daily/name/", days.world_name, name="daily-name"),
    path("daily/<str:text>/", days.day, name="daily-day"),
    path("t/<str:code>/daily/", days.result, name="daily-result"),
    path("circles/", circles.index, name="circles"),
    path("c/<str:code>/", circles.page, name="circle"),
    path("c/<str:code>/join/", circles.join, name="circle-join"),
    path("c/<str:code>/leave/", circles.leave, name="circle-leave"),
    path("c/<str:code>/remove/", circles.remove, name="circle-remove"),
    path("c/<str:code>/new-link/", circles.change_link, name="circle-link"),
    path("c/<str:code>/<str:text>/", circles.page, name="circle-day"),
]
