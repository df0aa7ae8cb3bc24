import re

from django.core.cache import cache
from django.db import transaction

from game.pages.friend_results import with_friends
from game.players import player_data
from tests.harness.factories import advance, deal
from tests.harness.history import CIRCLE_CODE, count_queries, keen_player, store_history


def test_no_page_makes_more_queries_with_more_history(db):
    counts = []
    for factor in (1, 4):
        with transaction.atomic():
            store_history(matches=40 * factor, members=5 * factor, days=8 * factor)
            counts.append(count_queries())
            transaction.set_rollback(True)
        cache.clear()
    few, many = counts
    assert {"/me/", "/me/data.json", "/friends/", "/daily/"} <= few.keys() & many.keys()
    assert {path for path in few.keys() & many.keys() if many[path] > few[path]} == set()


def test_a_large_circle_lists_its_leaders_until_everyone_is_asked_for(db):
    store_history(matches=10, members=30, days=1)
    ana, path = keen_player(), f"/c/{CIRCLE_CODE}/"
    pages = ana.read(path), ana.read(f"{path}?all=1")
    assert "Show all 30 members" in pages[0]
    tables = (re.search(r'id="circle-day".*?</table>', page, re.DOTALL)[0] for page in pages)
    rows = [table.count('scope="row"') for table in tables]
    assert rows[0] in (20, 21)
    assert rows[1] == 30
    # Each list has its own link, which opens the long list where the short one ended.
    anchors = re.findall(r'href="\?all=1#([\w-]+)"', pages[0])
    assert len(set(anchors)) == 2
    assert all(pages[1].count(f'<tr id="{anchor}"') == 1 for anchor in anchors)


def test_cached_records_follow_new_matches_and_deleted_players(ana, luis, rosa):
    def record():
        return [(f.name, f.against.played) for f in with_friends(ana.id, 1).rows]

    for played in (1, 2):
        luis.act(advance(deal(ana, luis), 3).code, "resign")
        assert record() == [("Luis", played)]
    rosa.act(advance(deal(ana, rosa), 3).code, "resign")
    assert record() == [("Luis", 2), ("Rosa", 1)]
    player_data.hide_names(rosa.id)
    assert record() == [("Luis", 2), ("", 1)]
    luis.post("/me/delete/", {"confirm": "on"})
    assert record() == [("", 1)]
