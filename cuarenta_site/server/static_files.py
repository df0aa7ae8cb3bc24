"""Static files as `serve` sends them: hashed, compressed and cached for ever."""

import json
import os
import re
import subprocess
import sys
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from servestatic import ServeStaticASGI
from servestatic.storage import CompressedManifestStaticFilesStorage

from .bundles import bundle

# Parts of the admin and of django-htmx that no page loads, and that take seconds to compress.
UNUSED = ["select2", "gis", "ext", "*-4*.js", "htmx-2.js", "jquery.js", "xregexp.js"]


class HashedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True

    def post_process(self, paths: dict[str, Any], **options: Any) -> Any:
        """Joins the project's own styles and scripts before they are hashed."""
        ours = (name for name in paths if name.startswith(("css/", "js/")))
        sources = {name: Path(paths[name][0].path(name)).read_text("utf-8") for name in ours}
        for name, text in bundle(sources).items():
            Path(self.path(name)).write_text(text, "utf-8")
            paths[name] = self, name
        return super().post_process(paths, **options)


def collect() -> None:
    """Runs collectstatic, unless no file has changed since the last time."""
    digest = sha256(f"{version('django')} {version('django-htmx')}".encode())
    source = settings.ASSETS / "static"
    for path in sorted(path for path in source.rglob("*") if path.is_file()):
        digest.update(bytes(path.relative_to(source)) + path.read_bytes())
    stamp = Path(settings.STATIC_ROOT) / ".collected"
    try:
        if _is_whole(stamp.parent) and stamp.read_text() == digest.hexdigest():
            return
        stamp.parent.mkdir(parents=True, exist_ok=True)
        stamp.write_text("")
    except OSError as error:
        raise _failure(error.strerror) from None
    # In a process of its own, whose settings have the hashing storage.
    command = [sys.executable, "-P", "-m", "django", "collectstatic", "--no-input", "--verbosity=0"]
    command += [f"--pythonpath={settings.ASSETS}", *(f"--ignore={name}" for name in UNUSED)]
    environment = os.environ | {"CUARENTA_STATIC_COLLECTED": "on"}
    done = subprocess.run(command, env=environment, stderr=subprocess.PIPE, text=True)
    if done.returncode:
        raise _failure(done.stderr.strip().rpartition("\n")[2])
    stamp.write_text(digest.hexdigest())


def _is_whole(folder: Path) -> bool:
    try:
        names = json.loads((folder / "staticfiles.json").read_bytes())["paths"].values()
    except (FileNotFoundError, ValueError):
        return False
    return all((folder / name).exists() for name in (".collected", *names))


def _failure(cause: str | None) -> CommandError:
    return CommandError(
        f"The static files cannot be collected in {settings.STATIC_ROOT} ({cause}): "
        "mend its permissions, or name another folder in CUARENTA_STATIC_DIR."
    )


def with_static_files(application: Any) -> Any:
    """Files that were not collected are left to Django: see urls.py."""
    if not settings.STATIC_COLLECTED:
        return application
    return ServeStaticASGI(
        application,
        root=settings.STATIC_ROOT,
        prefix=settings.STATIC_URL,
        immutable_file_test=lambda path, url: bool(re.search(r"\.[0-9a-f]{12}\.", url)),
    )
