"""Times the result page with 1,000 and then 100,000 attempts on its day.

    python -m tests.benchmarks.daily_standings

It makes a database of its own, in SQLite or on the server that DATABASE_URL names.
"""

import os
import random
import statistics
import sys
import time
from collections import Counter

import django

SIZES = (1_000, 100_000)
REQUESTS = 300
CIRCLE = 20
MOST_SLOWER = 3


def add_attempts(day, count, chance):
    """Finished attempts. A third of their players are named, and a third are off the list."""
    from django.db import transaction
    from django.utils import timezone

    from game.daily.models import Attempt, MarginCount, WorldListChoice
    from game.players.models import Player
    from game.tables.models import Match

    margins = [2 * round(chance.gauss(0, 9)) or 2 for _ in range(count)]
    with transaction.atomic():
        players = Player.objects.bulk_create(Player(name="Guest") for _ in margins)
        WorldListChoice.objects.bulk_create(
            WorldListChoice(player=player, listed=number % 3 == 1)
            for number, player in enumerate(players)
            if number % 3
        )
        fields = {"rules": day.rules, "first_dealer": day.dealer, "seed": day.seed}
        matches = Match.objects.bulk_create(
            Match(kind="daily", status="finished", size=2, **fields) for _ in margins
        )
        ended = {"counted": True, "finished_at": timezone.now(), "progress": [[[40, 20]] * 4] * 3}
        Attempt.objects.bulk_create(
            Attempt(day=day, player=player, match=match, margin=margin, listed=n % 3 < 2, **ended)
            for n, (player, match, margin) in enumerate(zip(players, matches, margins, strict=True))
        )
        for margin, more in Counter(margins).items():
            tally, _ = MarginCount.objects.get_or_create(day=day, margin=margin)
            tally.players += more
            tally.save()


def median_milliseconds(viewer, path):
    """SQLite runs in this process, so its CPU time is the whole cost, even on a busy machine."""
    from django.db import connection

    clock = time.process_time if connection.vendor == "sqlite" else time.perf_counter
    times = []
    for _ in range(REQUESTS):
        started = clock()
        assert viewer.get(path).status_code == 200
        times.append(clock() - started)
    return 1000 * statistics.median(times)


def compare():
    from game.daily.models import Attempt, Day
    from tests.daily.helpers import circle_of, score
    from tests.harness.factories import PlayerClient

    viewer, *family = (PlayerClient(f"Primo {number}") for number in range(CIRCLE))
    circle_of(viewer, *family)
    for guest in (viewer, *family):
        score(guest, -30)
    day, chance, medians = Day.objects.latest("date"), random.Random(40), []
    path = f"/daily/{day}/"
    for size in SIZES:
        add_attempts(day, size - Attempt.objects.count(), chance)
        assert f"of {size}<" in viewer.read(path)
        medians.append(median_milliseconds(viewer, path))
        print(f"{size:>7,} attempts: {medians[-1]:.1f} ms")
    return medians[1] / medians[0]


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.test.utils import setup_databases, setup_test_environment, teardown_databases

    setup_test_environment()
    databases = setup_databases(verbosity=0, interactive=False)
    try:
        ratio = compare()
    finally:
        teardown_databases(databases, verbosity=0)
    print(f"{ratio:.2f} times as long; the limit is {MOST_SLOWER}")
    sys.exit(ratio > MOST_SLOWER)


if __name__ == "__main__":
    main()
