from django.urls import path

from .views import actions, pages

urlpatterns = [
    path("t/<str:code>/move/", actions.move, name="move"),
    path("t/<str:code>/", pages.table_page, name="table"),
    path("t/<str:code>/resign/", actions.resign, name="resign"),
    path("t/<str:code>/stand-in/", actions.stand_in, name="stand-in"),
    path("t/<str:code>/take-back/", actions.take_back, name="take-back"),
    path("t/<str:code>/say/", actions.say, name="say"),
    path("t/<str:code>/open-chat/", actions.open_chat, name="open-chat"),
    path("t/<str:code>/join-chat/", actions.join_chat, name="join-chat"),
    path("t/<str:code>/ask/", actions.ask, name="ask"),
    path("t/<str:code>/decide/", actions.decide, name="decide"),
    path("t/<str:code>/rematch/", actions.rematch, name="rematch"),
    path("t/<str:code>/preview/", pages.preview, name="preview"),
    path("t/<str:code>/log/", pages.log, name="log"),
    path("t/<str:code>/record.json", pages.record, name="record"),
]
