from django.urls import path

from .views import tables, waiting_room

urlpatterns = [
    path("play/", tables.play, name="play"),
    path("invite/", tables.invite, name="invite"),
    path("join/", tables.find, name="find"),
    path("tables/", tables.public_tables, name="open-tables"),
    path("t/<str:code>/challenge/", tables.challenge, name="challenge"),
    path("t/<str:code>/suggestion/", tables.suggestion, name="suggestion"),
    path("t/<str:code>/join/", waiting_room.join, name="join"),
    path("t/<str:code>/start/", waiting_room.start, name="start"),
    path("t/<str:code>/swap/", waiting_room.swap, name="swap"),
    path("t/<str:code>/fill/", waiting_room.fill, name="fill"),
    path("t/<str:code>/publish/", waiting_room.publish, name="publish"),
    path("t/<str:code>/leave/", waiting_room.leave, name="leave"),
    path("t/<str:code>/qr.svg", waiting_room.qr, name="qr"),
]
