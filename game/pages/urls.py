from django.urls import path

from .views import about, friends, home, notifications, profile, progress, pwa, seo

urlpatterns = [
    path("", home.home, name="home"),
    path("friends/", friends.friends, name="friends"),
    path("me/", profile.me, name="me"),
    path("me/progress/", progress.progress, name="progress"),
    path("me/settings/", profile.my_settings, name="my-settings"),
    path("me/notifications/", notifications.my_notifications, name="my-notifications"),
    path("push/open/<uuid:id>/", notifications.open_push, name="push-open"),
    path("me/account/", profile.my_account, name="my-account"),
    path("me/data/", profile.my_data, name="my-data-page"),
    path("me/portrait/", profile.choose_portrait, name="portrait"),
    path("me/data.json", profile.download, name="my-data"),
    path("me/delete/", profile.delete, name="delete-me"),
    path("about/", about.about, name="about"),
    path("robots.txt", seo.robots, name="robots"),
    path("sitemap.xml", seo.sitemap, name="sitemap"),
    path("manifest.webmanifest", pwa.manifest, name="manifest"),
    path("install/", pwa.install, name="install"),
    path("continue/<str:token>/manifest.webmanifest", pwa.manifest, name="transfer-manifest"),
    path("continue/<str:token>/app/", pwa.start_app, name="start-app"),
    path("service-worker.js", pwa.service_worker, name="service-worker"),
    path("offline/", pwa.offline, name="offline"),
]
