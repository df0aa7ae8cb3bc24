from django.urls import path

from . import views

urlpatterns = [
    path("puzzles/", views.next_puzzle, name="puzzles"),
    path("puzzles/daily/", views.daily, name="daily-puzzle"),
    path("puzzles/<str:puzzle_id>/", views.puzzle, name="puzzle"),
    path("puzzles/<str:puzzle_id>/move/", views.move, name="puzzle-move"),
    path("puzzles/<str:puzzle_id>/give-up/", views.give_up, name="puzzle-give-up"),
    path("puzzles/<str:puzzle_id>/try-again/", views.try_again, name="puzzle-try-again"),
]
