from django.urls import path

from . import room, views

urlpatterns = [
    path("play/", views.play, name="play"),
    path("invite/", views.invite, name="invite"),
    path("join/", views.find, name="find"),
    path("tables/", views.public_tables, name="open-tables"),
    path("t/<str:code>/rematch/", views.rematch, name="rematch"),
    path("t/<str:code>/suggestion/", views.suggestion, name="suggestion"),
    path("t/<str:code>/join/", room.join, name="join"),
    path("t/<str:code>/start/", room.start, name="start"),
    path("t/<str:code>/swap/", room.swap, name="swap"),
    path("t/<str:code>/fill/", room.fill, name="fill"),
    path("t/<str:code>/publish/", room.publish, name="publish"),
    path("t/<str:code>/leave/", room.leave, name="leave"),
    path("t/<str:code>/qr.svg", room.qr, name="qr"),
]
