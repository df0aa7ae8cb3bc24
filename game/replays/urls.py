from django.urls import include, path

from . import loaders, practice_views, views

_parts = [
    path("review/", views.review),
    path("retry/", views.retry),
    path("practice/", practice_views.start),
    path("practice/<int:number>/", practice_views.mistake),
    path("fairness/", views.fair_deal),
]
_match, _upload = {"load": loaders.load_match}, {"load": loaders.load_upload}

urlpatterns = [
    path("t/<str:code>/replay/", views.replay, _match, name="replay"),
    path("t/<str:code>/replay/", include(_parts), _match),
    path("t/<str:code>/moment/", views.retried_moment, name="retried-moment"),
    path("replay/", views.upload, name="upload"),
    path("replay/<str:code>/", views.replay, _upload, name="uploaded"),
    path("replay/<str:code>/", include(_parts), _upload),
]
