"""Key files in the data folder. The first line is the current key, and the rest are old keys."""

import os
import secrets
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

#: The daily key that the docs publish, as `game.daily.seeds.PUBLISHED_KEY`.
PUBLISHED_DAILY_KEY = "cuarenta"


def fresh() -> str:
    return secrets.token_urlsafe(50)


def read(path: Path) -> list[str]:
    with _explained(path), suppress(FileNotFoundError):
        return keys_in(path.read_bytes())
    return []


def keys_in(content: bytes) -> list[str]:
    lines = content.decode("utf-8-sig", errors="replace").splitlines()
    return [line.strip() for line in lines if line.strip()]


def make(path: Path) -> bool:
    """Creates the file with a new key, unless it exists. Returns whether it did."""
    with _explained(path), suppress(FileExistsError):
        if not path.exists():
            # A hard link to a finished file is atomic, so workers that start together get one key.
            with _draft(path, [fresh()]) as draft:
                path.hardlink_to(draft)
            return True
    return False


def write(path: Path, keys: Sequence[str]) -> None:
    with _explained(path), _draft(path, keys) as draft:
        draft.replace(path)


@contextmanager
def _draft(path: Path, keys: Sequence[str]) -> Iterator[Path]:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=path.parent)
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write("\n".join(keys))
            file.flush()
            os.fsync(descriptor)
        if os.geteuid() == 0:
            # After a command run with sudo, the site's own user must still be able to read it.
            os.chown(name, path.parent.stat().st_uid, -1)
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ImproperlyConfigured(
            f"{path} cannot be used ({error.strerror}): mend its permissions, "
            "or set CUARENTA_DATA_DIR to a folder that you can write to."
        ) from None
