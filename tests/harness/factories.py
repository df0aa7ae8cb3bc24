"""People and tables for tests that go through Django's test client."""

import re
import uuid
from dataclasses import replace
from html import unescape

from django.test import Client
from django.utils import timezone

from game.players.identity import KEYS_COOKIE
from game.players.models import Player
from game.players.signing import signed
from game.rules import PRESETS, Record, play, seat_view, start
from game.tables import snapshots
from game.tables.jobs.turns import act
from game.tables.models import Match, Presence
from game.tables.participants import Occupant
from game.tables.services import creation, moves, presence
from game.tables.table import read_table

SEED = "40" * 32


class PlayerClient(Client):
    """A test client whose player id is known."""

    def __init__(self, name="", **options):
        super().__init__(**options)
        self.name, self.id = name, uuid.uuid4()
        self.cookies[KEYS_COOKIE] = signed(self.id)

    def occupant(self):
        Player.objects.get_or_create(id=self.id, defaults={"name": self.name})
        return Occupant(self.id, self.name)

    def read(self, path, **options):
        return unescape(self.get(path, follow=True, **options).getvalue().decode())

    def download(self):
        """The text of their data."""
        return self.get("/me/data.json").getvalue().decode()

    def page(self, code):
        return self.read(f"/t/{code}/")

    def act(self, code, action, **data):
        """Posts as htmx does, and returns the partials."""
        response = self.post(f"/t/{code}/{action}/", data, headers={"HX-Request": "true"})
        return unescape(response.text)

    def told(self):
        """The notices that any page of theirs would show."""
        return self.read("/notices/", headers={"HX-Request": "true"})

    def invite(self, **data):
        return code_in(self.post("/invite/", {"name": self.name, **data}).url)

    def join(self, code):
        return self.act(code, "join", name=self.name)


def code_in(url):
    return re.search(r"/t/(\w+)/", url)[1]


def offered_moves(html):
    return re.findall(r'name="move" value="([^"]+)"', html)


def shown_cards(html):
    return set(re.findall(r'data-card="(\w\w)"', html))


def table(code):
    return read_table(Match.objects.get(code=code))


def deal(*people, seed=SEED, rules=PRESETS["clasico"], dealer=None, moves=(), **fields):
    """A match in play. Each of `people` is a PlayerClient or a bot's level, and seat 0 leads."""
    occupants = [Occupant(level=who) if isinstance(who, int) else who.occupant() for who in people]
    kind = "friends" if sum(occupant.level is None for occupant in occupants) > 1 else "solo"
    dealer = len(people) - 1 if dealer is None else dealer
    record = Record(rules, len(people), dealer, seed, tuple(moves))
    rigged = fields.pop("rigged", None)
    code = creation.open_table(fields.pop("kind", kind), record, occupants, **fields).code
    if rigged:
        rig(code, **rigged)
    return code


def rig(code, hand, mesa, **fields):
    """Gives seat 0 that hand and lays that mesa, in the snapshot only, not in the log."""
    snapshot = table(code).snapshot
    hands = (tuple(hand.split()), *snapshot.state.hands[1:])
    state = replace(snapshot.state, hands=hands, mesa=tuple(mesa.split()), **fields)
    stored = snapshots.encode(snapshots.Snapshot(state, snapshot.recent))
    Match.objects.filter(code=code).update(snapshot=stored)


def best_move(state):
    plays = seat_view(state, state.turn).legal_plays()
    return max(plays, key=lambda each: (each.points, len(each.takes))).move


def advance(code, plies=10_000):
    """Plays for everyone, people and bots, for that many moves or to the end."""
    for _ in range(plies):
        now = table(code)
        if now.turn is None:
            break
        move = best_move(now.snapshot.state)
        if player := now.occupants[now.turn].player:
            moves.play_move(code, player, str(move), now.ply)
        else:
            moves.play_due_move(code, move, now.ply)
    return table(code)


def find_moment(wanted, seats=2, rules=PRESETS["clasico"], within=10_000):
    """The seed and moves of the first match to reach `wanted(state, events)`. Seat 0 leads."""
    for number in range(5000):
        seed, played = f"{number:064x}", []
        state, events = start(rules, seats, seats - 1, seed)
        while not wanted(state, events) and state.winner is None and state.ply < within:
            played.append(str(best_move(state)))
            state, events = play(state, played[-1])
        if wanted(state, events):
            return {"seed": seed, "moves": played}
    raise AssertionError("no match reached that moment")


def seated(*people, **options):
    """As `deal`, with everyone's page open."""
    code = deal(*people, **options)
    for person in people:
        if isinstance(person, PlayerClient):
            person.page(code)
    return code


def goes_away(person):
    Presence.objects.filter(player_id=person.id).update(expires_at=timezone.now())
    presence.sweep()


def run_due(code):
    for match in Match.objects.filter(code=code, due_at__lte=timezone.now()):
        act(match)
    return table(code)


def let_time_pass(code, delta):
    """Moves every stored time of a table into the past."""
    match = Match.objects.get(code=code)
    for seat in match.seats.exclude(away_since=None):
        seat.away_since -= delta
        seat.save()
    match.turn_started_at = (match.turn_started_at or timezone.now()) - delta
    match.due_at = match.due_at and match.due_at - delta
    match.save()
