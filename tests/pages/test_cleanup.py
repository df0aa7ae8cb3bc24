from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from game.pages import cleanup
from game.players import transfers
from game.players.models import Player, Transfer
from game.tables.models import Match, Status
from game.tables.services import deletion
from tests.harness.factories import PlayerClient, advance, code_in, deal, goes_away, table
from tests.players.helpers import link_of


def age(days):
    then = timezone.now() - timedelta(days=days)
    Match.objects.update(updated_at=then)
    Player.objects.update(created_at=then)


def codes():
    return set(Match.objects.values_list("code", flat=True))


def test_only_waiting_rooms_that_are_old_and_empty_are_closed(ana, luis, rosa):
    abandoned, attended = ana.invite(), luis.invite()
    luis.page(attended)
    playing, finished = deal(ana, rosa), deal(rosa, 1)
    advance(finished)
    goes_away(ana)
    age(400)
    recent = rosa.invite()
    cleanup.CleanupJob().step()
    assert codes() == {attended, playing, finished, recent}
    assert ana.get(f"/t/{abandoned}/").status_code == 404


def test_second_tries_and_barely_begun_solo_matches_go_once_they_are_abandoned(ana):
    barely, begun, resigned = (deal(ana, 1) for _ in range(3))
    advance(barely, 9)
    advance(begun, 10)
    ana.post(f"/t/{resigned}/resign/")
    tried, tried_out = (deal(ana, 1, kind="retry") for _ in range(2))
    advance(tried, 12)
    ana.post(f"/t/{tried_out}/resign/")
    daily = code_in(ana.post("/daily/").url)
    age(29)
    cleanup.CleanupJob().step()
    assert {barely, tried} < codes()
    age(31)
    cleanup.CleanupJob().step()
    assert codes() == {begun, resigned, tried_out, daily}


def test_a_match_that_someone_has_just_gone_back_to_is_spared(ana):
    version = table(code := deal(ana, 1)).version
    advance(code, 1)
    assert not deletion.discard(code, Status.PLAYING, version)


def test_a_room_that_someone_has_just_joined_is_spared(ana, luis):
    code = ana.invite(seats=4)
    version = table(code).version
    luis.join(code)
    assert not deletion.close_room(code, version)
    assert codes() == {code}


def test_old_guests_go_unless_something_is_theirs(ana, luis, rosa, pepe):
    advance(deal(ana, 1), 10)
    luis.invite()
    goes_away(luis)
    rosa.occupant()
    age(31)
    pepe.occupant()
    cleanup.CleanupJob().step()
    assert set(Player.objects.values_list("id", flat=True)) == {ana.id, pepe.id}
    assert rosa.post("/play/").status_code == 302


def test_expired_links_and_sessions_go(db):
    stale, fresh = PlayerClient(), PlayerClient()
    now, day = timezone.now(), timedelta(days=1)
    link_of(stale)
    Transfer.objects.update(expires_at=now - day)
    token = link_of(fresh).split("/")[2]
    age(31)
    Session.objects.create(session_key="stale", expire_date=now - day)
    Session.objects.create(session_key="fresh", expire_date=now + day)
    cleanup.CleanupJob().step()
    assert transfers.find(token) == Transfer.objects.get()
    assert Session.objects.get().session_key == "fresh"


def test_a_backlog_is_worked_off_in_batches(db, monkeypatch):
    monkeypatch.setattr(cleanup, "BATCH", 2)
    Player.objects.bulk_create(Player() for _ in range(3))
    age(31)
    job = cleanup.CleanupJob()
    assert (job.step(), Player.objects.count()) == (1, 1)
    assert (job.step(), Player.objects.count()) == (3600, 0)
