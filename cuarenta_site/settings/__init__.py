"""Settings, all from the environment or the settings file. docs/settings.md lists them."""

import os
from pathlib import Path
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from . import environment as env
from . import key_files
from .backends import database, mail_server, redis_prefix, redis_url, sqlite_file

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries templates/ and static/ inside the package; a clone has them at its top.
ASSETS = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
SETTINGS_FILE = env.read_file()
DATA_DIR = env.data_dir()
# A relative path starts at the data folder, so that every command finds the same backups.
BACKUP_DIR = DATA_DIR / Path(env.text("CUARENTA_BACKUP_DIR") or "backups").expanduser()
# Automatic backups are deleted at this age. The about page tells players so.
BACKUP_MAX_DAYS = 35

DATABASES = {"default": database(env.text("DATABASE_URL"), DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
SQLITE_FILE = sqlite_file(DATABASES["default"])

KEY_FILE, DAILY_KEY_FILE = DATA_DIR / "secret_key", DATA_DIR / "daily_key"
KEY_IS_GIVEN = bool(env.text("CUARENTA_SECRET_KEY"))
# If a database exists, a missing key may be a lost one, so none is made here. See ops/keys.py.
_may_be_lost = SQLITE_FILE is not None and os.access(SQLITE_FILE, os.F_OK)
KEY_IS_NEW = not (KEY_IS_GIVEN or _may_be_lost) and key_files.make(KEY_FILE)
KEYS = [env.text("CUARENTA_SECRET_KEY")] if KEY_IS_GIVEN else key_files.read(KEY_FILE)
SECRET_KEY = KEYS[0] if KEYS else ""
SECRET_KEY_FALLBACKS = KEYS[1:] + env.text("CUARENTA_OLD_SECRET_KEYS").split()

DEBUG = env.switch("CUARENTA_DEBUG", False)
BOT_DELAY = env.seconds("CUARENTA_BOT_DELAY", 0.5)
RATE_LIMITS = env.switch("CUARENTA_RATE_LIMITS", True)
# Nothing is public: no strangers, no lists of players, no search engines.
FAMILY_ONLY = env.switch("CUARENTA_FAMILY_ONLY", False)
CONTACT = env.text("CUARENTA_CONTACT")
TRUSTED_PROXIES = env.networks("CUARENTA_TRUSTED_PROXIES")

PUBLIC_ORIGIN = env.origin("CUARENTA_URL")
# `serve` sets these two for its workers when it listens on a home network.
LAN_ORIGIN = env.origin("CUARENTA_LAN_URL")
# The site's earlier URLs. Visitors are redirected from them, and stay the same player.
OLD_ORIGINS = [each for each in env.origins("CUARENTA_OLD_URLS") if each != PUBLIC_ORIGIN]
if OLD_ORIGINS and not PUBLIC_ORIGIN:
    raise ImproperlyConfigured("CUARENTA_OLD_URLS needs the new address, in CUARENTA_URL.")
_LOOPBACK = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS = [*_LOOPBACK, *env.words("CUARENTA_LAN_HOSTS")]
if PUBLIC_ORIGIN:
    CSRF_TRUSTED_ORIGINS = [*OLD_ORIGINS, PUBLIC_ORIGIN]
    ALLOWED_HOSTS += map(env.host_of, CSRF_TRUSTED_ORIGINS)

DAILY_KEY = env.text("CUARENTA_DAILY_KEY")
if not DAILY_KEY and PUBLIC_ORIGIN and env.host_of(PUBLIC_ORIGIN) not in _LOOPBACK:
    # With the published key, anyone could work out the day's cards.
    key_files.make(DAILY_KEY_FILE)
    if key_files.read(DAILY_KEY_FILE)[:1] == [key_files.PUBLISHED_DAILY_KEY]:
        # Release 1.2 could restore it from a backup into this file.
        key_files.write(DAILY_KEY_FILE, [key_files.fresh()])
    DAILY_KEY = "".join(key_files.read(DAILY_KEY_FILE)[:1])
    if not DAILY_KEY:
        raise ImproperlyConfigured(f"{DAILY_KEY_FILE} is empty: delete it to get a new key.")

# Browsers bind their push subscriptions to this key, so it never changes.
VAPID_KEY_FILE = DATA_DIR / "vapid_key"
key_files.make(VAPID_KEY_FILE)
VAPID_KEY = "".join(key_files.read(VAPID_KEY_FILE)[:1])
if not VAPID_KEY:
    raise ImproperlyConfigured(f"{VAPID_KEY_FILE} is empty: delete it to get a new key.")
# Push services that are accepted besides those of the browsers.
PUSH_ORIGINS = env.origins("CUARENTA_PUSH_ORIGINS")

SECURE_COOKIES = PUBLIC_ORIGIN.startswith("https://")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_COOKIES
if SECURE_COOKIES:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # HSTS covers this host alone: subdomains may be other sites, and preloading is hard to undo.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Some URLs are secrets, and a proxy logs the referrer of a request that fails.
SECURE_REFERRER_POLICY = "strict-origin"
CSRF_FAILURE_VIEW = "cuarenta_site.errors.csrf_failure"

MAX_REQUEST_BYTES = 256 * 1024
# Large enough for a player's data download with well over a thousand matches.
# A data download of about 20,000 matches. Text that is pasted into the form has the second limit.
MAX_UPLOAD_BYTES, DATA_UPLOAD_MAX_MEMORY_SIZE = 48 * 1024 * 1024, 4096 * 1024
MAX_FRAME_BYTES = 1024
HTTP_THREADS = 8
# Requests that may wait for one of those threads, and for how long, before they get a 503.
HTTP_QUEUE = 500
HTTP_QUEUE_SECONDS = 5.0

# Lower layers first, because the apps' handlers run in the order in which they register.
INSTALLED_APPS = [
    "cuarenta_site.server",
    "cuarenta_site.ops",
    "game.rules",
    "game.bots",
    "game.players",
    "game.accounts",
    "game.notifications",
    "game.tables",
    "game.lobby",
    "game.daily",
    "game.replays",
    "game.learn",
    "game.tournaments",
    "game.scorekeeper",
    "game.moderation",
    "game.ratings",
    "game.puzzles",
    "game.circles",
    "game.pairing",
    "game.pages",
    "django_htmx",
    "cuarenta_site.apps.OperatorAdmin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "cuarenta_site.middleware.log_slow_requests",
    # Before the redirect to HTTPS, because an old URL may never have had HTTPS.
    "game.players.redirects.redirect_old_urls",
    "django.middleware.security.SecurityMiddleware",
    "cuarenta_site.middleware.compress",
    "cuarenta_site.middleware.page_headers",
    "cuarenta_site.middleware.links_from_chats",
    "django_htmx.middleware.HtmxMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "game.players.middleware.PlayerMiddleware",
    "game.pages.middleware.language_from_url",
    "cuarenta_site.middleware.size_limit",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "cuarenta_site.middleware.StaleFormMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "cuarenta_site.errors.ErrorPageMiddleware",
]
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
ROOT_URLCONF = "cuarenta_site.urls"

# Each runs in a thread of its own in every worker: see game/jobs/runner.py.
JOBS = [
    "game.tables.jobs.turns.TurnsJob",
    "game.tables.jobs.presence.PresenceJob",
    "game.replays.jobs.ReviewJob",
    "game.daily.jobs.ParJob",
    "game.pairing.matchmaker.Matchmaker",
    "game.players.erasure.ErasureJob",
    "game.accounts.jobs.SendMailJob",
    "game.notifications.push.jobs.SendPushJob",
    "game.circles.reminders.CircleReminderJob",
    "game.daily.reminders.DailyReminderJob",
    "game.pages.cleanup.CleanupJob",
    "cuarenta_site.ops.auto_backups.DailyBackup",
]

TEMPLATES = [
    {
        # Jinja renders a table several times faster than Django's own engine.
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "environment": "cuarenta_site.templating.environment",
            "context_processors": [
                "cuarenta_site.templating.csrf",
                "cuarenta_site.templating.visitor",
                "game.pages.context_processors.notices",
            ],
        },
    },
    {
        # Only the admin and the sitemap use this one.
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    },
]

REDIS_URL = redis_url(env.text("REDIS_URL"))
REDIS_PREFIX = redis_prefix(REDIS_URL, DATABASES["default"])
CHANNEL_LAYERS: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "cuarenta_site.server.channel_layer.LocalChannelLayer"}
}
RATE_COUNTER = "game.players.throttling.CacheCounter"
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
}
if REDIS_URL:
    CHANNEL_LAYERS["default"] = {
        # The pub/sub layer keeps idle sockets alive, and survives a restart of Redis.
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {
            "hosts": [{"address": REDIS_URL, "socket_connect_timeout": 1}],
            "prefix": REDIS_PREFIX,
        },
    }
    RATE_COUNTER = "cuarenta_site.server.redis_counter.RedisCounter"

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]

PASSWORD_RESET_TIMEOUT = 3600

SENDS_MAIL = bool(env.text("CUARENTA_SMTP_URL"))
if SENDS_MAIL:
    EMAIL_HOST, EMAIL_PORT, EMAIL_HOST_USER, EMAIL_HOST_PASSWORD, EMAIL_USE_SSL, EMAIL_USE_TLS = (
        mail_server(env.text("CUARENTA_SMTP_URL"))
    )
    EMAIL_TIMEOUT = 10
    DEFAULT_FROM_EMAIL = (
        env.text("CUARENTA_MAIL_FROM")
        or f"cuarenta@{ALLOWED_HOSTS[-1] if PUBLIC_ORIGIN else 'localhost'}"
    )

LANGUAGE_CODE = "en"
LANGUAGES = [("es", "Español"), ("en", "English")]
LOCALE_PATHS = [_PACKAGE.parent / "game" / "locale"]
TIME_ZONE = "America/Guayaquil"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
STATIC_ROOT = Path(env.text("CUARENTA_STATIC_DIR") or DATA_DIR / "static")
# `serve` collects the files under hashed names and then sets this; anything else reads the source.
STATIC_COLLECTED = env.switch("CUARENTA_STATIC_COLLECTED", False)
if STATIC_COLLECTED:
    SERVESTATIC_KEEP_ONLY_HASHED_FILES = True
    STORAGES = {
        "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
        "staticfiles": {"BACKEND": "cuarenta_site.server.static_files.HashedStorage"},
    }

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "clean": {
            "class": "cuarenta_site.logs.RedactingFormatter",
            "format": "{asctime} {levelname} [{process}] {name}: {message}{repeats}",
            "datefmt": "%Y-%m-%dT%H:%M:%S%z",
            "style": "{",
        }
    },
    "filters": {
        "repeats": {"()": "cuarenta_site.logs.RepeatFilter"},
        "brief": {"()": "cuarenta_site.logs.RedisTracebackFilter"},
    },
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "clean", "filters": ["repeats"]}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "game": {"level": "INFO"},
        "cuarenta_site": {"level": "INFO"},
        # Through the handler above, and with no access log: a proxy keeps a better one.
        "uvicorn": {"handlers": [], "propagate": True},
        "uvicorn.error": {"level": "WARNING"},
        "uvicorn.access": {"handlers": [], "propagate": False},
        "channels_redis.pubsub": {"filters": ["brief"]},
        "django": {"handlers": [], "level": "WARNING"},
        # Its warnings quote the path of every 4xx, and some paths are secrets.
        "django.request": {"level": "ERROR"},
        # Its message names ALLOWED_HOSTS. errors.py logs one that names CUARENTA_URL instead.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
