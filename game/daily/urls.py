from django.urls import path
from django.views.generic import RedirectView

urlpatterns = [
    path("daily/", RedirectView.as_view(url="/"), name="daily"),
]
