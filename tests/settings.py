"""The product's settings, on a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["CUARENTA_DATA_DIR"] = tempfile.mkdtemp(prefix="cuarenta-tests-")
atexit.register(shutil.rmtree, os.environ["CUARENTA_DATA_DIR"], ignore_errors=True)

from cuarenta_site.settings import *  # noqa: F403
from cuarenta_site.settings import DATA_DIR, DATABASES

BOT_DELAY = 0.0
RATE_LIMITS = False
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if DATABASES["default"]["ENGINE"].endswith("sqlite"):
    # A file, because threads race on a database in memory in ways that they never do in use.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
else:
    # A connection that a finished thread kept would stop the test database from being dropped.
    DATABASES["default"]["CONN_MAX_AGE"] = 0
# Every test empties the cache. Redis counts in the tests that run real workers.
RATE_COUNTER = "game.players.throttling.CacheCounter"
