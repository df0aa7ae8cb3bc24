"""Reads and validates environment variables. An error names the variable."""

import os
import re
from contextlib import suppress
from difflib import get_close_matches
from io import StringIO
from ipaddress import ip_network
from pathlib import Path
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from dotenv import dotenv_values
from platformdirs import user_data_path

#: What the settings file may set.
NAMES = (
    "CUARENTA_BACKUP_DIR",
    "CUARENTA_BOT_DELAY",
    "CUARENTA_CONTACT",
    "CUARENTA_DAILY_KEY",
    "CUARENTA_DATA_DIR",
    "CUARENTA_DEBUG",
    "CUARENTA_FAMILY_ONLY",
    "CUARENTA_MAIL_FROM",
    "CUARENTA_OLD_SECRET_KEYS",
    "CUARENTA_OLD_URLS",
    "CUARENTA_PUSH_ORIGINS",
    "CUARENTA_RATE_LIMITS",
    "CUARENTA_SECRET_KEY",
    "CUARENTA_SMTP_URL",
    "CUARENTA_STATIC_DIR",
    "CUARENTA_TRUSTED_PROXIES",
    "CUARENTA_URL",
    "DATABASE_URL",
    "REDIS_URL",
)


def read_file() -> Path:
    """Adds the settings file's variables to the environment, unless they are already set."""
    named = text("CUARENTA_SETTINGS")
    path = Path(named).expanduser().absolute() if named else data_dir() / "settings.env"
    try:
        content = path.read_text("utf-8-sig", errors="replace")
    except OSError as error:
        if not named and isinstance(error, FileNotFoundError | NotADirectoryError):
            return path
        raise ImproperlyConfigured(f"{path} cannot be read ({error.strerror}).") from None
    # Line by line, because python-dotenv silently skips a line that it cannot parse.
    values = {"CUARENTA_SETTINGS": str(path)}
    for number, line in enumerate(map(str.strip, content.splitlines()), 1):
        if line and not line.startswith("#"):
            parsed = dotenv_values(stream=StringIO(line), interpolate=False)
            name, value = next(iter(parsed.items()), ("", None))
            if value is None or not re.fullmatch(r"\w+", name) or "\0" in value:
                raise ImproperlyConfigured(f"Line {number} of {path} must look like NAME=value.")
            if name.upper() not in NAMES:
                (nearest,) = get_close_matches(name.upper(), NAMES, 1, 0)
                raise ImproperlyConfigured(
                    f"Line {number} of {path} sets {name}, which that file cannot set: "
                    f"the nearest is {nearest}."
                )
            values[name.upper()] = value
    for name, value in values.items():
        os.environ.setdefault(name, value)
    return path


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def networks(name: str) -> list[str]:
    """Validated here, because uvicorn silently ignores a host name or a typo."""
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
    return _origin(name, text(name)) if text(name) else ""


def origins(name: str) -> list[str]:
    return [_origin(name, word) for word in words(name)]


def _origin(name: str, value: str) -> str:
    """Normalised as browsers send it: lower case, ASCII, no default port and no path."""
    with suppress(ValueError):
        url = urlsplit(value.lower())
        host = host_of(value).encode("idna").decode()
        is_bare = "@" not in url.netloc and not url.path.strip("/")
        if url.scheme in ("http", "https") and is_bare and re.fullmatch(r"[\w.-]+|\[.+]", host):
            usual_port = 443 if url.scheme == "https" else 80
            return f"{url.scheme}://{host}" + (
                "" if url.port in (None, usual_port) else f":{url.port}"
            )
    raise ImproperlyConfigured(
        f"{name} must be an origin such as https://cuarenta.example, not {value!r}."
    )


def host_of(origin: str) -> str:
    """The host in the form that ALLOWED_HOSTS needs."""
    host = urlsplit(origin).hostname or ""
    return f"[{host}]" if ":" in host else host


def data_dir() -> Path:
    return Path(text("CUARENTA_DATA_DIR") or user_data_path("cuarenta")).expanduser().absolute()
