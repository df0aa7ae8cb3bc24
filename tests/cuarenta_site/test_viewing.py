"""Crawlers and link previews must not fill the database."""

import re
from html import unescape

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import resolve

from tests.harness.factories import advance, deal

LINK = re.compile(r'(?:href|hx-get)="(/(?!static/)[^"#]*)')
VISITS_A_ROUTE = 3


def test_following_every_link_writes_no_row(ana, luis):
    finished = deal(ana, luis)
    advance(finished)
    codes = [ana.invite(public="on"), deal(ana, luis), finished]
    waiting = ["/", "/daily/", "/learn/", "/rules/", "/me/", "/admin/login/"]
    waiting += [f"/t/{code}/" for code in codes]
    visitor, seen, routes = Client(), set(waiting), []
    while waiting:
        path = waiting.pop(0)
        route = resolve(path.partition("?")[0]).route
        if routes.count(route) == VISITS_A_ROUTE:
            continue
        routes.append(route)
        with CaptureQueriesContext(connection) as queries:
            response = visitor.get(path, follow=True)
            text = response.getvalue().decode(errors="replace")
        assert response.status_code < 500
        verbs = {query["sql"].split()[0] for query in queries}
        assert not verbs & {"INSERT", "UPDATE", "DELETE"}, path
        links = {unescape(link) for link in LINK.findall(text)} - seen
        seen |= links
        waiting += sorted(links)
    assert len(set(routes)) > 10
