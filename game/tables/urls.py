from django.urls import path

from . import views

urlpatterns = [
    path("t/<str:code>/move/", views.move, name="move"),
    path("t/<str:code>/", views.table_page, name="table"),
    path("t/<str:code>/resign/", views.resign, name="resign"),
    path("t/<str:code>/stand-in/", views.stand_in, name="stand-in"),
    path("t/<str:code>/take-back/", views.take_back, name="take-back"),
    path("t/<str:code>/say/", views.say, name="say"),
    path("t/<str:code>/log/", views.log, name="log"),
    path("t/<str:code>/record.json", views.record, name="record"),
]
