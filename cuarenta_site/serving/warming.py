"""Readies a worker before it takes requests.

A worker that replaces another is asked for many tables at once, and each of its threads would
otherwise import the same views and compile the same templates.
"""

import gc

from django.conf import settings
from django.template.loader import get_template
from django.urls import reverse


def warm_up() -> None:
    reverse("home")
    templates = settings.ASSETS / "templates"
    for path in (*templates.glob("tables/_*.html"), *templates.glob("components/*.html")):
        get_template(path.relative_to(templates).as_posix())
    # All this lives as long as the worker, so no collection need scan it again.
    gc.freeze()
    # At the default of 700 objects every move would set off a collection, and every so often a
    # full one, which stops a worker with 500 sockets for 0.2 s. With collections this rare, more
    # of them must be full, or closed sockets would pile up.
    gc.set_threshold(10_000, 1, 1)
