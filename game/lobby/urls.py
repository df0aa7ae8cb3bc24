from django.urls import path

from .views import room, tables

urlpatterns = [
    path("play/", tables.play, name="play"),
    path("invite/", tables.invite, name="invite"),
    path("join/", tables.find, name="find"),
    path("tables/", tables.public_tables, name="open-tables"),
    path("t/<str:code>/challenge/", tables.challenge, name="challenge"),
    path("t/<str:code>/suggestion/", tables.suggestion, name="suggestion"),
    path("t/<str:code>/join/", room.join, name="join"),
    path("t/<str:code>/start/", room.start, name="start"),
    path("t/<str:code>/swap/", room.swap, name="swap"),
    path("t/<str:code>/fill/", room.fill, name="fill"),
    path("t/<str:code>/publish/", room.publish, name="publish"),
    path("t/<str:code>/leave/", room.leave, name="leave"),
    path("t/<str:code>/qr.svg", room.qr, name="qr"),
]
