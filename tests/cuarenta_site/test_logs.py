"""What reaches the log, through the product's own formatter and filters."""

import logging
from io import StringIO

import pytest
from django.conf import settings
from django.db import IntegrityError, transaction
from django.test import Client

from cuarenta_site import logs
from game.players import transfers
from game.players.signing import signed
from game.tables.models import Match
from tests.harness.factories import SEED, deal, table

logger = logging.getLogger("game")


@pytest.fixture
def written():
    handler = logging.StreamHandler(StringIO())
    handler.setFormatter(
        logs.RedactingFormatter(settings.LOGGING["formatters"]["clean"]["format"], style="{")
    )
    handler.addFilter(logs.RepeatFilter())
    logging.root.addHandler(handler)
    yield handler.stream.getvalue
    logging.root.removeHandler(handler)


def test_a_crash_on_a_transfer_link_logs_the_cause_but_not_the_token(db, written, monkeypatch):
    monkeypatch.setattr(transfers, "find", lambda token: 1 / 0)
    path = "/continue/Zk3-tOkEn_0123456789abcd/"
    assert Client(raise_request_exception=False).get(path).status_code == 500
    assert "ZeroDivisionError" in written() and "/continue/" in written()
    assert "tOkEn" not in written()


def test_an_exception_that_quotes_a_table_gives_nothing_away(ana, luis, written):
    now = table(deal(ana, luis))
    try:
        raise ValueError(now, SEED, signed(ana.id), "postgresql://cuarenta:hunter2@db/cuarenta")
    except ValueError:
        logger.exception("It broke")
    quoted = written().splitlines()[-1]
    state = now.snapshot.state
    cards = [f"'{card}'" for hand in (*state.hands, state.stock) for card in hand]
    for secret in (SEED, signed(ana.id).partition(":")[2], "hunter2", *cards):
        assert secret not in quoted
    assert now.code in quoted


def test_a_database_error_does_not_quote_its_row(ana, luis, written):
    deal(ana, luis)
    try:
        with transaction.atomic():
            Match.objects.update(kind=None)
    except IntegrityError:
        logger.exception("It broke")
    assert "IntegrityError" in written() and "kind" in written()
    assert SEED[:16] not in written() and "Failing row" not in written()


def test_an_outage_is_told_once_and_then_counted(written, monkeypatch):
    def fail(times):
        for _ in range(times):
            logger.error("It is down")

    fail(100)
    logger.error("Something else")
    later = logs.time.monotonic() + logs.QUIET_SECONDS
    monkeypatch.setattr(logs.time, "monotonic", lambda: later)
    fail(1)
    assert [line.partition("game: ")[2] for line in written().splitlines()] == [
        "It is down",
        "Something else",
        "It is down (and 99 more like it since the last)",
    ]
