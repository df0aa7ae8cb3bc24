import pytest

from game.notifications.models import Notice
from game.pages.cleanup import CleanupJob
from tests.harness.factories import code_in, deal, goes_away


@pytest.fixture
def challenge(ana, luis):
    played = deal(ana, luis)
    luis.act(played, "resign")
    return lambda who: code_in(who.post(f"/t/{played}/challenge/", {"seat": int(who is ana)}).url)


def is_dismissed(friend):
    friend.post("/notices/", {"dismiss": Notice.objects.get().pk})


def is_days_old(friend):
    Notice.objects.all().delete()


@pytest.mark.parametrize("lapse", [is_dismissed, is_days_old])
def test_both_find_the_one_table_after_its_notice_has_gone(challenge, ana, luis, lapse):
    room = challenge(ana)
    lapse(luis)
    CleanupJob().step()
    assert "challenges" not in luis.told()
    assert challenge(luis) == room
    assert "challenges" not in ana.told() + luis.told()
    assert challenge(ana) == room
    assert "Ana challenges you" in luis.told()


def test_both_find_the_table_at_which_the_friend_already_waits(challenge, ana, luis):
    room = challenge(ana)
    goes_away(ana)
    luis.join(room)
    assert challenge(ana) == challenge(luis) == room
    assert "challenges" not in ana.told() + luis.told()


def test_a_table_that_someone_else_has_filled_is_not_the_one(challenge, ana, rosa):
    room = challenge(ana)
    goes_away(ana)
    rosa.join(room)
    assert challenge(ana) != room
