"""Readies a worker before it takes requests.

A worker that replaces another is asked for many pages at once, and each of its threads would
otherwise import the same views and compile the same templates.
"""

import gc
from itertools import chain

from django.conf import settings
from django.template.loader import get_template
from django.urls import reverse

from game.tables.scenes.template_slots import SLOTS

# The way to a table. The rest would double the time to start, and no crowd asks for it at once.
BUSY_TEMPLATES = (
    "base.html",
    "components/*.html",
    "pages/home.html",
    "*/_door.html",
    "lobby/invite.html",
    "lobby/_*.html",
    "pairing/*.html",
    "players/_*.html",
    "learn/_offer.html",
    "tables/*.html",
)


def warm_up() -> None:
    reverse("home")
    templates = settings.ASSETS / "templates"
    for pattern in (*BUSY_TEMPLATES, *chain(*SLOTS.values())):
        for path in templates.glob(pattern):
            get_template(path.relative_to(templates).as_posix())
    # All this lives as long as the worker, so no collection need scan it again.
    gc.freeze()
    # At the default of 700 objects every move would set off a collection, and every so often a
    # full one, which stops a worker with 500 sockets for 0.2 s. With collections this rare, more
    # of them must be full, or closed sockets would pile up.
    gc.set_threshold(10_000, 1, 1)
