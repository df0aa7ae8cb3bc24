from django.urls import path

from . import views
from .push import views as push

urlpatterns = [
    path("notices/", views.notices, name="notices"),
    path("push/offer/", push.offer, name="push-offer"),
    path("push/decline/", push.decline, name="push-decline"),
    path("push/subscribe/", push.subscribe, name="push-subscribe"),
    path("push/unsubscribe/", push.unsubscribe, name="push-unsubscribe"),
    path("push/test/", push.send_test, name="push-test"),
]
