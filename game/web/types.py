from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails


class Request(HttpRequest):
    """For annotations: a request as the middleware hands it to a view."""

    htmx: HtmxDetails
