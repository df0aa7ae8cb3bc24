"""Process pools for bot searches."""

import os

from game.jobs.pools import Pool

_WARM_UP = "game.bots.choose:warm_up"

TURNS = Pool(size=max(1, min(4, (os.cpu_count() or 1) // 2)), niceness=5, warm_up=_WARM_UP)
# For reviews and the daily deal's par, which must never delay a live move.
BACKGROUND = Pool(size=1, niceness=19, warm_up=_WARM_UP, resumable=True)
