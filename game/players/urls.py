from django.urls import path

from . import views

urlpatterns = [
    path("settings/", views.save_settings, name="settings"),
    path("continue/", views.offer_transfer, name="offer-transfer"),
    path("continue/<str:token>/", views.transfer, name="transfer"),
    path("account/bring/", views.bring, name="bring"),
]
