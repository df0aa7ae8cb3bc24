"""The product's settings, for a real server whose daily deal stands at one moment."""

from cuarenta_site.settings import *  # noqa: F403
from game.daily import clock
from tests.daily.moments import NOON

clock.now = lambda: NOON
