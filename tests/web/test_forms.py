"""A form that is refused keeps what was typed, also without JavaScript."""

import pytest

from tests.harness.factories import deal

LONG = "Ñ<" * 80


@pytest.mark.parametrize(
    ("path", "field", "others", "cause"),
    [
        ("/invite/", "name", {}, "up to 24"),
        ("/me/", "name", {}, "up to 24"),
        ("/daily/name/", "name", {"next": "/daily/"}, "up to 24"),
        ("/circles/", "title", {"name": "Ana"}, "up to 40"),
        ("/circles/", "name", {"title": "Primos"}, "up to 24"),
        ("/replay/", "text", {}, "cannot be read"),
        ("/t/{room}/join/", "name", {}, "up to 24"),
        ("/t/{match}/say/", "text", {}, "up to 140"),
    ],
)
def test_the_text_and_the_cause_are_on_the_next_page(ana, luis, path, field, others, cause):
    path = path.format(room=luis.invite(), match=deal(ana, luis))
    page = ana.post(path, {field: LONG, **others}, follow=True).text
    assert page.count("Ñ&lt;" * 80) == 1
    assert cause in page
