from django.urls import path

from . import views

urlpatterns = [
    path("scorekeeper/", views.index, name="scorekeeper"),
    path("scorekeeper/<str:code>/", views.detail, name="scoresheet"),
    path("scorekeeper/<str:code>/hand-in/", views.submit_result, name="scoresheet-submit"),
    path(
        "tournaments/<str:code>/games/<int:number>/keep-score/",
        views.open_for_game,
        name="tournament-keep-score",
    ),
]
