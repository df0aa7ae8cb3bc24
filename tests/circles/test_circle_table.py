from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import icalendar
import pytest
import recurring_ical_events
from django.test import Client

from game.circles import calendars
from game.circles.models import CircleSettings
from game.players import erasure
from game.tables.services import creation
from tests.daily.helpers import circle_of, end, rows, words
from tests.harness.factories import (
    SEED,
    PlayerClient,
    advance,
    code_in,
    goes_away,
    let_time_pass,
    table,
)
from tests.harness.races import at_once

SUNDAYS = {"weekday": 6, "time": "18:30", "zone": "europe/madrid"}


def door_of(*people, **customs):
    door = f"{circle_of(*people)}table/"
    assert people[0].post(f"{door}settings/", customs).status_code == 302
    return door


def sit(person, door):
    return code_in(person.post(door).url)


def play(door, people, scores):
    (code,) = {sit(person, door) for person in people}
    people[0].act(code, "start")
    return end(code, scores)


def test_a_seat_that_is_lent_is_still_its_owners_on_the_way_back(ana, luis):
    door, phone = door_of(ana, luis, seats=2), PlayerClient()
    (code,) = {sit(person, door) for person in (ana, luis)}
    theirs, his = advance(code, 9).snapshot.state.scores
    assert theirs != his
    goes_away(luis)
    phone.act(code, "ask", seat=1)
    ana.act(code, "decide", onlooker=table(code).get_watcher(phone.id).id, seat=1, yes=1)
    assert f"Resume your match · {his}–{theirs} Your turn · Ana · move" in words(luis.read("/"))
    assert "Back to the table" in luis.read(door)
    assert sit(luis, door) == code


def test_one_link_serves_match_after_match_by_the_familys_rules(ana, luis):
    door = door_of(ana, luis, rules="quito", ronda=4, seats=2, clock=60)
    first = sit(ana, door)
    assert sit(ana, door) == first
    assert "Ana has opened the table of Primos" in luis.told()
    assert "Waiting to start A Ana" in words(luis.read(door))
    assert sit(luis, door) == first
    now = table(first)
    assert (now.rules.ronda, now.rules.chicas_to_win, now.clock) == (4, 2, 60)
    assert "opened the table" not in luis.told()
    luis.act(first, "resign")
    assert sit(luis, door) == sit(ana, door) != first
    form = ana.read(f"{door}settings/")
    assert 'value="quito" checked' in form
    assert form.count('value="4" selected') == 1


def test_a_newcomer_gives_a_name_and_sees_nobody_before_that(ana, luis):
    door = door_of(ana)
    code = sit(ana, door)
    assert "Ana" not in luis.read(door)
    assert luis.get(f"/t/{code}/circle/").status_code == 403
    assert luis.post(f"{door}settings/").status_code == 403
    assert {luis.post(door, {"name": "Lucho"}).url for _ in range(2)} == {door}
    assert table(sit(luis, door)).occupants[1].name == "Lucho"
    assert "cannot be made public" in ana.act(code, "publish", public="on")


def test_six_who_come_at_once_fill_one_table_and_open_a_second(transactional_db):
    people = [PlayerClient(f"Primo {number}") for number in range(6)]
    door = door_of(*people)
    codes = at_once(*(lambda person=person: sit(person, door) for person in people))
    assert sorted(map(codes.count, set(codes))) == [2, 4]


def test_between_matches_the_link_leads_its_players_back_to_the_others(ana, luis, rosa):
    door = door_of(ana, luis, rosa)
    play(door, [ana, luis], (40, 20))
    assert "Back to the table Open another table" in words(ana.read(door))
    assert "Go to the table Sit down" in words(rosa.read(door))
    goes_away(luis)
    assert "Go to the table Sit down" in words(ana.read(door))


def test_last_sundays_people_do_not_fill_the_seats(ana, luis):
    door = door_of(ana, luis, seats=2)
    old = sit(ana, door)
    goes_away(ana)
    let_time_pass(old, timedelta(days=6))
    assert "Nobody is at the table" in luis.read(door)
    assert [occupant.name for occupant in table(sit(luis, door)).occupants] == ["Luis", ""]


def test_a_match_left_for_lunch_is_offered_to_its_players_at_the_link(ana, luis, rosa, monkeypatch):
    monkeypatch.setattr(creation, "new_seed", lambda: SEED)
    door = door_of(ana, luis, rosa, seats=2)
    (code,) = {sit(person, door) for person in (ana, luis)}
    assert "Resume your match" not in ana.read(door)
    for person in (ana, luis):
        goes_away(person)
    let_time_pass(code, timedelta(hours=1))
    assert "Resume your match" in ana.read(door)
    assert code not in rosa.read(door)


@pytest.mark.parametrize("closes", [False, True])
def test_the_page_of_someone_who_is_no_longer_a_member_stops_asking(ana, luis, closes):
    door = door_of(ana, luis)
    for person in [luis, ana][: 1 + closes]:
        person.post(door.replace("table/", "leave/"))
    assert luis.get(door, headers={"HX-Request": "true"}).headers.get("HX-Refresh") == "true"


def test_without_scripts_a_notice_shows_once_on_any_page(ana, luis):
    solo = luis.post("/play/").url
    luis.post("/seek/")
    sit(ana, door_of(ana, luis))
    for path in ("/", "/rules/", "/me/", solo):
        assert luis.read(path).count("Ana has opened the table") == 1


def test_the_record(ana, luis, rosa, pepe):
    door = door_of(ana, luis, rosa, pepe)
    play(door, [ana], (40, 0))
    first = play(door, [ana, luis, rosa, pepe], (40, 8))
    for person in (ana, luis, rosa, pepe):
        again = code_in(person.post(f"/t/{first}/rematch/").url)
    for person in (ana, luis, rosa, pepe):
        person.page(again)
    end(again, (40, 30))
    play(door, [luis, ana], (40, 20))
    page = pepe.read(door)
    assert rows(page, "people") == ["Rosa 2–0 –", "Ana 2–1 –", "Luis 1–2 1", "Pepe 0–2 1"]
    assert [row[-5:] for row in rows(page, "pairs")] == ["2–0 –", "0–2 1"]
    assert "Ana 2–1 Luis" in words(page)
    assert "Luis 1–2 Ana" not in words(page)
    erasure.erase(ana.id)
    assert rows(pepe.read(door), "people") == ["Rosa 2–0 –", "Luis 1–2 1", "Pepe 0–2 1"]


@pytest.mark.parametrize(
    ("now", "start"),
    [
        ("2027-03-21T19:00Z", "2027-03-21T17:30Z"),
        ("2027-03-21T19:31Z", "2027-03-28T16:30Z"),
        ("2027-10-27T00:00Z", "2027-10-31T17:30Z"),
    ],
)
def test_the_weekly_time_keeps_its_hour_across_summer_time(ana, now, start):
    door_of(ana, **SUNDAYS)
    found = calendars.next_time(CircleSettings.objects.get(), datetime.fromisoformat(now))
    assert found.astimezone(UTC) == datetime.fromisoformat(start)


def test_a_calendar_library_reads_a_year_of_sundays(ana):
    door = door_of(ana, **SUNDAYS)
    calendar = icalendar.Calendar.from_ical(Client().get(f"{door}weekly.ics").content)
    now = datetime.now(UTC)
    events = recurring_ical_events.of(calendar).between(now, now + timedelta(days=364))
    starts = [event.start for event in events]
    assert len(starts) >= 52
    assert {f"{start.astimezone(ZoneInfo('Europe/Madrid')):%w %H:%M}" for start in starts} == {
        "0 18:30"
    }
    assert {start.astimezone(ZoneInfo("America/Guayaquil")).hour for start in starts} == {11, 12}
    assert (calendar.get_missing_tzids(), events[0]["url"]) == (set(), f"http://testserver{door}")
    assert [alarm.trigger for alarm in events[0].alarms.times] == [
        starts[0] - timedelta(minutes=15)
    ]


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"zone": "../Quito"}, "not known"),
        ({"time": ""}, "Give the hour"),
        ({"time": "25"}, "18:30"),
    ],
)
def test_a_bad_weekly_time_is_explained(ana, wrong, cause):
    response = ana.post(f"{door_of(ana)}settings/", SUNDAYS | wrong)
    assert (response.status_code, cause in response.text) == (400, True)
    assert 'value="6" selected' in response.text


def test_an_old_link_opens_for_members_only(ana, luis, rosa):
    circle = circle_of(ana, luis)
    ana.post(f"{circle}new-link/")
    for path in (circle, f"{circle}table/"):
        assert (luis.get(path).status_code, rosa.get(path).status_code) == (200, 404)
