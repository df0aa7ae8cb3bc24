"""Reads the environment for the settings, and says which variable is wrong when one is."""

import os
import secrets
import tempfile
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def networks(name: str) -> list[str]:
    """Uvicorn would take a host name or a typo here in silence, and then trust nobody."""
    try:
        return [str(ip_network(word)) for word in words(name)]
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} must list addresses or networks, as in 127.0.0.1,10.0.0.0/8, "
            f"not {text(name)!r}."
        ) from None


def switch(name: str, default: bool) -> bool:
    value = text(name).lower()
    if value in ("1", "on", "true", "yes"):
        return True
    if value in ("0", "off", "false", "no"):
        return False
    if value:
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return default


def seconds(name: str, default: float) -> float:
    with suppress(ValueError):
        if 0 <= (value := float(text(name) or default)) <= 3600:
            return value
    raise ImproperlyConfigured(f"{name} must be 0 to 3600 seconds, not {text(name)!r}.")


def origin(name: str) -> str:
    """An origin as browsers write it: lower case, with no default port and no path."""
    if not text(name):
        return ""
    url = urlsplit(text(name).lower())
    if url.scheme not in ("http", "https") or not url.hostname or url.path.strip("/"):
        raise ImproperlyConfigured(
            f"{name} must be an origin such as https://cuarenta.example, not {text(name)!r}."
        )
    return f"{url.scheme}://{url.netloc.removesuffix(':443' if url.scheme == 'https' else ':80')}"


def data_dir() -> Path:
    return Path(text("CUARENTA_DATA_DIR") or user_data_path("cuarenta")).expanduser().absolute()


def secret_key(folder: Path) -> str:
    """The key kept in the data folder, made on first use."""
    path = folder / "secret_key"
    try:
        if not path.exists():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Linking a finished file means that processes which start together agree on one key.
            with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.fsync(draft.fileno())
                with suppress(FileExistsError):
                    path.hardlink_to(draft.name)
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {folder} cannot be used ({error.strerror}). "
            "Set CUARENTA_DATA_DIR to a folder that you can write to."
        ) from None
