from django.conf import settings
from django.conf.urls.i18n import i18n_patterns
from django.contrib import admin
from django.contrib.staticfiles.views import serve
from django.urls import include, path

from .health import healthz

urlpatterns = [
    path("", include("game.tables.urls")),
    path("", include("game.lobby.urls")),
    path("", include("game.pairing.urls")),
    path("", include("game.ratings.urls")),
    path("", include("game.moderation.urls")),
    path("", include("game.circles.urls")),
    path("", include("game.daily.urls")),
    path("", include("game.replays.urls")),
    path("", include("game.learn.urls")),
    path("", include("game.puzzles.urls")),
    path("", include("game.tournaments.urls")),
    path("", include("game.scorekeeper.urls")),
    path("", include("game.players.urls")),
    path("", include("game.accounts.urls")),
    path("", include("game.notifications.urls")),
    path("", include("game.pages.urls")),
    path("", include("game.rules.api")),
    path("healthz", healthz, name="healthz"),
    path("admin/", admin.site.urls),
    *i18n_patterns(path("", include("game.pages.indexed_pages"))),
]
if not settings.STATIC_COLLECTED:
    urlpatterns.append(path("static/<path:path>", serve, {"insecure": True}))

handler400 = "cuarenta_site.errors.bad_request"
handler403 = "cuarenta_site.errors.forbidden"
handler404 = "cuarenta_site.errors.not_found"
handler500 = "cuarenta_site.errors.server_error"
