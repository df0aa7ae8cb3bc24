"""Imports views and compiles templates before a worker takes requests.

A restarted worker gets many requests at once, and each of its threads would otherwise do this.
"""

import gc
from itertools import chain

from django.conf import settings
from django.template.loader import get_template
from django.urls import reverse

from game.tables.scenes.template_slots import SLOTS

# Only the templates that lead to a table. Compiling all would double the start-up time.
BUSY_TEMPLATES = (
    "base.html",
    "components/*.html",
    "pages/home.html",
    "*/_door.html",
    "circles/_link.html",
    "daily/_home_link.html",
    "notifications/*.html",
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
    # These objects live as long as the worker, so the garbage collector can skip them.
    gc.freeze()
    # At the default threshold of 700 objects every move would start a garbage collection, and
    # sometimes a full one, which pauses a worker with 500 sockets for 0.2 s. With rarer
    # collections, more of them must be full, or closed sockets would pile up.
    gc.set_threshold(10_000, 1, 1)
