"""Stores a keen player's history and their circle's, by copying a few matches."""

import copy
import random
import uuid
from datetime import timedelta
from functools import partial

from django.core.cache import cache
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext, override_settings
from django.utils import timezone

from game.circles.models import Circle, CircleMatch, Member
from game.daily import attempts, clock
from game.daily.models import Attempt, Day
from game.daily.seeds import record_for
from game.players.identity import KEYS_COOKIE
from game.players.models import Player
from game.players.signing import signed
from game.ratings.models import Rating, RatingChange
from game.replays.models import Review
from game.tables.models import LoggedMove, Match, Seat
from tests.harness.crawler import crawl
from tests.harness.factories import PlayerClient, advance, deal

PLAYER_ID = uuid.UUID(int=1)
CIRCLE_CODE = "2" * 14
ALPHABET = "23456789ABCDEFGH"


class Copier:
    """The copies get the same codes in every database, the newest first."""

    def __init__(self):
        self.count = 0

    def __call__(self, code, lineups, kind=None, days=None, with_moves=True):
        """A finished copy of a match for each list of people, spread back over that many days."""
        original = Match.objects.get(code=code)
        seats, matches = list(original.seats.all()), []
        for number in range(len(lineups)):
            self.count += 1
            match = copy.copy(original)
            match.pk, match.kind = None, kind or original.kind
            match.code = "".join(ALPHABET[int(digit, 16)] for digit in f"{self.count:012x}")
            match.finished_at = timezone.now() - timedelta(1 + days * number / len(lineups))
            matches.append(match)
        Match.objects.bulk_create(matches[::-1])
        copies = []
        for match, people in zip(matches, lineups, strict=True):
            for seat, person in zip(map(copy.copy, seats), [*people, *[None] * 4], strict=False):
                seat.pk, seat.match, seat.finished_at = None, match, match.finished_at
                if seat.level is None:
                    seat.player, seat.name = person, person.name
                copies.append(seat)
        Seat.objects.bulk_create(copies)
        Match.objects.filter(pk__gte=matches[-1].pk).update(updated_at=matches[0].finished_at)
        if with_moves:
            table = LoggedMove._meta.db_table
            with connection.cursor() as cursor:
                cursor.execute(
                    f"INSERT INTO {table} (match_id, ply, text, by_bot, timed_out) "
                    f"SELECT copy.id, ply_of.ply, text, by_bot, timed_out "
                    f"FROM tables_match AS copy, {table} AS ply_of "
                    f"WHERE copy.id >= %s AND ply_of.match_id = %s",
                    [matches[-1].pk, original.pk],
                )
        return matches


def played(*people):
    return advance(
        deal(*(PlayerClient(each) if isinstance(each, str) else each for each in people))
    )


@transaction.atomic
def store_history(matches, members, days):
    """The player has about that many matches of every kind. The circle plays three a day."""
    solo, duel, pairs = played("A", 3), played("A", "B"), played("A", "B", "C", "D")
    chance, copies = random.Random(40), partial(Copier(), days=days)
    ana = Player.objects.create(id=PLAYER_ID, name="Ana")
    others = Player.objects.bulk_create(Player(name=f"Prima {n}") for n in range(members - 1))
    circle = Circle.objects.create(code=CIRCLE_CODE, name="La familia", maker=ana)
    everyone = [ana, *others]
    Member.objects.bulk_create(Member(circle=circle, player=p, name=p.name) for p in everyone)

    def with_others(count, size):
        return [[ana, *chance.sample(others, size - 1)] for _ in range(count)]

    against_bots = copies(solo.code, [[ana]] * (matches * 4 // 10))
    Review.objects.bulk_create(
        Review(match=each, accuracies=[chance.uniform(60, 99), 90]) for each in against_bots[9::2]
    )
    copies(pairs.code, with_others(matches // 5, 4))
    rating = Rating.objects.create(
        player=ana, seats=2, rating=1500, deviation=60, matches=matches, played_at=timezone.now()
    )
    RatingChange.objects.bulk_create(
        RatingChange(rating=rating, match=each, seat=0, before=1490, after=1500, won=True)
        for each in copies(duel.code, with_others(matches // 5, 2), "rated")[::-1]
    )
    lineups = [chance.sample(everyone, 4) for _ in range(3 * days)]
    CircleMatch.objects.bulk_create(
        CircleMatch(match=each, circle=circle, finished_at=each.finished_at)
        for each in copies(pairs.code, lineups, "circle")
    )

    dates = [clock.today() - timedelta(back) for back in range(days)]
    rules = record_for(dates[0], "").rules.options()
    Day.objects.bulk_create(
        Day(date=each, seed=f"{each.toordinal():064x}", rules=rules, dealer=0, opponent=4, par=0)
        for each in dates
    )
    # She plays the daily deal every day, and each of the others plays it once a week.
    theirs = [(p, day) for n, p in enumerate(others) for day in dates[n % 7 :: 7]]
    for rows, with_moves in (([(ana, day) for day in dates], True), (theirs, False)):
        made = copies(solo.code, [[p] for p, _ in rows], attempts.COUNTED, with_moves=with_moves)
        Attempt.objects.bulk_create(
            Attempt(
                day_id=day,
                player=player,
                match=match,
                counted=True,
                listed=True,
                margin=chance.randint(1, 30),
                progress=[[[40, 20]]],
                finished_at=match.finished_at,
            )
            for (player, day), match in zip(rows, made, strict=True)
        )
    if connection.vendor == "postgresql":
        # As autovacuum would. It cannot see a test's rows, and tells the planner there are none.
        connection.cursor().execute("ANALYZE")


def keen_player():
    browser = PlayerClient()
    browser.cookies[KEYS_COOKIE] = signed(PLAYER_ID)
    return browser


def count_queries():
    """By path, for every page that the player can reach."""
    browser, counts = keen_player(), {}
    with override_settings(ALLOWED_HOSTS=["testserver"]):
        for path in crawl(browser, "/"):
            cache.clear()
            with CaptureQueriesContext(connection) as queries:
                response = browser.get(path)
                response.getvalue()
            if response.status_code < 400:
                counts[path] = len(queries)
    return counts
