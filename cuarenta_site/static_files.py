"""Static files: hashed, compressed and cached for ever when served, plain while developing."""

import re
from hashlib import sha256
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.contrib.staticfiles.management.commands.collectstatic import Command as Collect
from django.core.management import call_command
from servestatic import ServeStaticASGI
from servestatic.storage import CompressedManifestStaticFilesStorage

# Parts of the admin and of django-htmx that no page loads, and that take seconds to compress.
UNUSED = ["select2", "gis", "ext", "*-4*.js", "htmx-2.js", "jquery.js", "xregexp.js"]


class HashedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True
    keep_only_hashed_files = True


def collect() -> None:
    """Collects the files unless they are the ones that were collected last time."""
    digest = sha256()
    sources = (
        (name, storage.path(name))
        for finder in get_finders()
        for name, storage in finder.list(UNUSED)
    )
    for name, path in sorted(sources):
        digest.update(name.encode() + Path(path).read_bytes())
    stamp = Path(settings.STATIC_ROOT) / ".collected"
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        command = Collect()
        command.storage = HashedStorage()
        call_command(command, interactive=False, ignore_patterns=UNUSED, verbosity=0)
        stamp.write_text(digest.hexdigest())


def with_static_files(application: Any) -> Any:
    if settings.STATIC_COLLECTED:
        return ServeStaticASGI(
            application,
            root=settings.STATIC_ROOT,
            prefix=settings.STATIC_URL,
            immutable_file_test=lambda path, url: bool(re.search(r"\.[0-9a-f]{12}\.", url)),
        )
    server = ServeStaticASGI(application, autorefresh=True, max_age=0)
    for finder in get_finders():
        for storage in getattr(finder, "storages", {}).values():
            server.add_files(storage.location, prefix=settings.STATIC_URL)
    return server
