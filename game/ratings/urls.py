from django.urls import path

from . import views

urlpatterns = [
    path("ratings/", views.index, name="ratings"),
    path("ratings/play/", views.play, name="rated-solo"),
    path("ratings/listing/", views.listing, name="rating-listing"),
    path("players/<str:username>/", views.profile, name="player"),
    path("t/<str:code>/rating/", views.change, name="rating-change"),
]
