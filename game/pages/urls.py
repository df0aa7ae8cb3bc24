from django.urls import path

from .views import about, crawling, home, installing, profile

urlpatterns = [
    path("", home.home, name="home"),
    path("me/", profile.me, name="me"),
    path("me/portrait/", profile.choose_portrait, name="portrait"),
    path("me/data.json", profile.download, name="my-data"),
    path("me/delete/", profile.delete, name="delete-me"),
    path("about/", about.about, name="about"),
    path("robots.txt", crawling.robots, name="robots"),
    path("sitemap.xml", crawling.sitemap, name="sitemap"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("service-worker.js", installing.service_worker, name="service-worker"),
    path("offline/", installing.offline, name="offline"),
]
