import time
from datetime import date

import pytest

from game.daily import clock
from game.daily.models import Attempt, Day
from game.players.models import Player
from tests.daily.helpers import begin, end, rows, score, words
from tests.daily.moments import TODAY


@pytest.mark.parametrize(
    ("moment", "number", "seconds"),
    [
        ("2026-12-01T00:00:00-05:00", 1, 86_400),
        ("2026-12-16T23:59:59.500-05:00", 16, 1),
        ("2026-12-17T00:00:00-05:00", 17, 86_400),
        ("2026-12-17T00:00:00+00:00", 16, 5 * 3600),
        # Madrid in winter and in summer, then Sydney.
        ("2026-12-17T05:59:00+01:00", 16, 60),
        ("2027-07-01T06:59:00+02:00", 212, 60),
        ("2026-12-17T15:59:00+11:00", 16, 60),
        ("2026-12-17T16:00:00+11:00", 17, 86_400),
        ("2028-03-01T00:00:00-05:00", 457, 86_400),
        ("2026-11-30T00:00:00-05:00", 1, 2 * 86_400),
    ],
)
def test_the_day_turns_at_midnight_in_quito(travel, moment, number, seconds):
    travel(moment)
    assert (clock.day_number(clock.today()), clock.seconds_left(clock.today())) == (number, seconds)


@pytest.fixture(params=["Pacific/Kiritimati", "Europe/Madrid", "Pacific/Pago_Pago"])
def server_zone(request, settings):
    settings.TIME_ZONE = request.param
    return request.param


def test_the_servers_zone_does_not_matter(ana, travel, server_zone):
    assert time.tzname[0] != "-05"
    travel("2026-12-16T23:30-05:00")
    assert "Daily deal #16" in ana.read("/daily/")
    assert 'data-seconds="1800">00:30:00' in ana.read("/daily/")
    travel("2026-12-17T00:30-05:00")
    assert "Daily deal #17" in ana.read("/daily/")


def test_an_attempt_begun_before_midnight_belongs_to_its_own_day(ana, travel):
    travel("2026-12-16T23:59-05:00")
    code = begin(ana)
    travel("2026-12-17T00:10-05:00")
    assert "Finish deal #16" in ana.read("/daily/")
    assert begin(ana, TODAY) == begin(ana, TODAY, practice=1) == code
    assert begin(ana) != code

    end(code, (40, 30))
    assert ana.get(f"/t/{code}/daily/").url == "/daily/2026-12-16/"
    assert rows(ana.read("/daily/2026-12-16/"), "world") == ["1 You +10"]
    assert rows(ana.read("/daily/"), "world") == []
    assert "1 day in a row" in words(ana.read("/daily/"))


def test_a_page_left_open_over_midnight_starts_the_new_day(ana, travel):
    assert '<form method="post" action="/daily/">' in ana.read(f"/daily/{TODAY}/")
    travel("2026-12-17T00:01-05:00")
    begin(ana)
    assert list(Attempt.objects.values_list("day", "counted")) == [(date(2026, 12, 17), True)]


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("2026-12-17", "has not come yet"),
        ("9999-12-31", "has not come yet"),
        ("2026-11-30", "The first was on 2026-12-01"),
        *((text, "not a date") for text in ["2026-02-30", "16-12-2026", "0000-01-01", "hoy"]),
        *((text, "not a date") for text in ["2026-W51-3", "٢٠٢٦-12-01", "9" * 5000]),
        ("archive/2027-01", "has not come yet"),
        ("archive/2026-11", "The first was on"),
        ("archive/2026-13", "not a month"),
    ],
    ids=lambda text: text[:20],
)
def test_a_day_that_cannot_be_reached_is_a_clear_404(ana, path, cause):
    response = ana.get(f"/daily/{path}/")
    assert (response.status_code, cause in response.text) == (404, True)
    assert ana.post(f"/daily/{path}/").status_code in (404, 405)
    assert not Day.objects.exists()
    assert not Player.objects.exists()


def test_a_date_may_lack_its_zeros(ana):
    assert "Daily deal #3" in ana.read("/daily/2026-12-3/")


def test_a_day_stays_closed_if_the_clock_is_set_back(ana, luis, travel):
    code = score(ana, 10)
    travel("2026-12-15T12:00-05:00")
    assert luis.get(f"/t/{code}/record.json").status_code == 403
