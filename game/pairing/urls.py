from django.urls import path

from . import views

urlpatterns = [
    path("seek/", views.seek, name="seek"),
    path("seek/alive/", views.alive, name="seek-alive"),
    path("seek/bots/", views.with_bots, name="seek-bots"),
    path("seek/cancel/", views.cancel, name="seek-cancel"),
    path("seek/with/<str:code>/", views.partner, name="seek-with"),
]
