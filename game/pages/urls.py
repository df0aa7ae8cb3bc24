from django.urls import path

from . import home, installing

urlpatterns = [
    path("", home.home, name="home"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("service-worker.js", installing.service_worker, name="service-worker"),
    path("offline/", installing.offline, name="offline"),
]
