"""Daily attempts and circles, as tests need them."""

import re
from dataclasses import replace
from html import unescape

from game.circles.models import Circle
from game.rules import Chica, Ending
from game.tables.services.locking import lock_match
from game.tables.snapshots import Snapshot
from tests.harness.factories import PlayerClient, code_in


def begin(guest, day=None, **data):
    return code_in(guest.post(f"/daily/{day}/" if day else "/daily/", data).url)


def end(code, scores, winner=None, ending=Ending.COUNT):
    """Ends a match on those scores, through the tables' one way of ending it."""
    winner = scores.index(max(scores)) if winner is None else winner
    with lock_match(code) as locked:
        chicas = (Chica(scores, winner, ending),)
        locked.advance(
            Snapshot(replace(locked.snapshot.state, scores=scores, winner=winner, chicas=chicas))
        )
    return code


def score(guest, margin, day=None, **data):
    scores = (40, 40 - margin) if margin > 0 else (40 + margin, 40)
    return end(begin(guest, day, **data), scores)


def crowd(*margins):
    guests = [PlayerClient() for _ in margins]
    for guest, margin in zip(guests, margins, strict=True):
        score(guest, margin)
    return guests


def circle_of(maker, *others, title="Primos"):
    """The circle's path."""
    path = maker.post("/circles/", {"title": title, "name": maker.name}).url
    for other in others:
        other.post(f"{path}join/", {"name": other.name})
    return path


def member_key(guest):
    return Circle.objects.get().members.get(player=guest.id).pk


def words(html):
    return " ".join(re.sub(r"<[^>]+>", " ", html).split())


def rows(html, section):
    """The text of each row of the standings in the element with that id."""
    body = re.search(rf'id="{section}".*?<tbody>(.*?)</tbody>', html, re.DOTALL)
    without_pips = re.sub(r"<i .*?</i>", "", body[1]) if body else ""
    return [words(row) for row in re.findall(r"<tr.*?</tr>", without_pips, re.DOTALL)]


def shared(guest, path="/daily/"):
    return unescape(re.search(r'data-copy="([^"]+)"', guest.get(path).text)[1])
