"""The busiest requests make a fixed, small number of queries, however far the match has got."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.harness.factories import advance, best_move, deal

STATEMENTS = ("SELECT", "INSERT", "UPDATE", "DELETE")


def statements_of(request):
    with CaptureQueriesContext(connection) as queries:
        assert request().status_code in (200, 204)
    verbs = (query["sql"].split()[0] for query in queries)
    return [verb for verb in verbs if verb in STATEMENTS]


@pytest.mark.parametrize("plies", [1, 39, 64])
def test_a_move_reads_three_times_and_writes_twice(ana, luis, rosa, pepe, plies):
    people = [ana, luis, rosa, pepe]
    now = advance(deal(*people), plies)
    form = {"move": best_move(now.snapshot.state), "ply": now.ply, "since": now.ply}
    assert statements_of(
        lambda: people[now.turn].post(f"/t/{now.code}/move/", form, headers={"HX-Request": "true"})
    ) == ["SELECT", "SELECT", "SELECT", "INSERT", "UPDATE"]


@pytest.mark.parametrize("plies", [1, 64])
def test_the_table_page_reads_the_player_the_match_the_seats_presence_and_notices(
    ana, luis, rosa, pepe, plies
):
    code = advance(deal(ana, luis, rosa, 1), plies).code
    ana.page(code)
    assert statements_of(lambda: ana.get(f"/t/{code}/")) == ["SELECT"] * 5
    assert statements_of(lambda: pepe.get(f"/t/{code}/")) == ["SELECT"] * 3


def test_a_table_against_bots_has_no_presence_to_read(ana):
    code = deal(ana, 1)
    assert statements_of(lambda: ana.get(f"/t/{code}/")) == ["SELECT"] * 4
