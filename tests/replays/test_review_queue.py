import time
from datetime import timedelta

import pytest
from django.db.models import F

from game.bots.review import review_decision
from game.replays import jobs
from game.replays.models import Review
from game.replays.views import REVIEWS
from game.rules import parse_move, seat_view
from game.tables.models import Match
from tests.replays.matches import (
    STEP,
    in_this_process,
    made_up,
    resigned,
    states_of,
    whole_record,
    work,
)

PLIES = jobs.CHUNK + 2


class Killed(BaseException):
    """The worker is gone, with no time to tidy up."""


def asked(guest, plies=PLIES):
    code = resigned(guest, guest, 3, plies=plies)
    guest.post(f"/t/{code}/replay/review/")
    return code


def review_of(code):
    return Review.objects.get(match__code=code)


def let_pass(delta):
    Review.objects.update(due_at=F("due_at") - delta)


def failing(error):
    def run(*arguments):
        raise error

    return run


def test_looking_asks_for_nothing(ana):
    path = f"/t/{resigned(ana, ana, 3)}/replay/"
    assert "Review the match" in ana.read(path)
    ana.get(f"{path}review/")
    assert not Review.objects.exists()


def test_progress_shows_and_each_move_is_graded_from_its_movers_view(ana):
    code = asked(ana)
    progress = f"/t/{code}/replay/review/"
    assert f"0 of {PLIES}" in ana.read(progress, headers=STEP)
    work(in_this_process, steps=1)
    assert f"{jobs.CHUNK} of {PLIES}" in ana.read(progress, headers=STEP)
    work(in_this_process)
    done = ana.read(progress, headers=STEP)
    assert "Accuracy" in done and "<bdi>You</bdi>" in done
    assert "hx-trigger" not in done
    turns = zip(states_of(whole_record()), whole_record().moves[:PLIES], strict=False)
    assert review_of(code).decisions == [
        review_decision(seat_view(state, state.turn), parse_move(move)).to_json()
        for state, move in turns
    ]


def test_it_is_computed_once_however_many_ask(ana, luis):
    code, starts = asked(ana), []

    def counting(seconds, function, record, start, count):
        starts.append(start)
        return made_up(seconds, function, record, start, count)

    for _ in range(3):
        luis.post(f"/t/{code}/replay/review/")
        work(counting, steps=1)
    assert starts == [0, jobs.CHUNK]
    assert review_of(code).is_done


def test_after_a_crash_it_goes_on_where_it_was_once_the_lease_is_out(ana):
    code = asked(ana)
    work(steps=1)
    with pytest.raises(Killed):
        work(failing(Killed()))
    work()
    assert len(review_of(code).decisions) == jobs.CHUNK
    let_pass(jobs.LEASE)
    work()
    assert len(review_of(code).decisions) == PLIES
    assert review_of(code).is_done


def test_a_slow_chunk_keeps_its_lease(ana, monkeypatch):
    code, renewals, renew = asked(ana, plies=2), [], jobs.Lease.acquire
    monkeypatch.setattr(jobs, "LEASE", timedelta(seconds=0.03))
    monkeypatch.setattr(jobs.Lease, "acquire", lambda lease: renewals.append(1) or renew(lease))

    def slow(*arguments):
        for _ in range(1000):
            if len(renewals) > 2:
                return made_up(*arguments)
            time.sleep(0.01)
        raise TimeoutError

    work(slow)
    assert review_of(code).is_done


def test_reviews_take_turns(ana):
    long, short = asked(ana, plies=3 * jobs.CHUNK), asked(ana, plies=2)
    work(steps=2)
    assert (review_of(long).is_done, review_of(short).is_done) == (False, True)


def test_a_failing_review_waits_lets_others_by_and_is_given_up(ana, caplog):
    broken, sound = asked(ana), asked(ana)
    work(steps=2)
    work(failing(ValueError("7o in hand")), steps=1)
    work()
    assert (review_of(broken).is_running, review_of(sound).is_done) == (True, True)
    for pause in jobs.BACKOFF:
        let_pass(pause)
        work(failing(ValueError("7o in hand")))
    assert caplog.text.count("ValueError") == len(jobs.BACKOFF) + 1
    assert "7o" not in caplog.text
    assert f"stopped after {jobs.CHUNK} of {PLIES}" in ana.read(f"/t/{broken}/replay/")

    ana.post(f"/t/{broken}/replay/review/")
    work(steps=1)
    assert review_of(broken).is_done


def test_a_review_goes_with_its_match(ana):
    Match.objects.filter(code=asked(ana)).delete()
    assert not Review.objects.exists()


def test_a_match_without_a_move_has_an_empty_review(ana):
    code = asked(ana, plies=0)
    work()
    assert review_of(code).accuracies == [None, None]
    assert "no result to explain" in ana.read(f"/t/{code}/replay/")


def test_new_reviews_are_rate_limited_but_asking_again_is_free(ana, settings, monkeypatch):
    settings.RATE_LIMITS = True
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now)
    codes = [asked(ana, plies=1) for _ in range(REVIEWS.per_player + 1)]
    assert Review.objects.count() == REVIEWS.per_player
    refused = ana.post(f"/t/{codes[-1]}/replay/review/")
    assert (refused.status_code, "a lot of reviews" in refused.text) == (429, True)
    assert ana.post(f"/t/{codes[0]}/replay/review/").status_code == 302
