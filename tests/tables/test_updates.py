"""What an answer to htmx holds, and what its headers say of it."""

from tests.harness.factories import advance, deal

HTMX = {"HX-Request": "true"}


def test_headers_say_that_it_is_a_table_and_whether_it_was_refused(ana, luis):
    path = f"/t/{deal(ana, luis)}/say/"
    said, refused = (ana.post(path, {"text": text}, headers=HTMX) for text in ("hola", " "))
    assert said["Table-Update"] == refused["Table-Update"] == "true"
    assert "table:refused" in refused["HX-Trigger"] and "HX-Trigger" not in said


def test_the_talk_is_sent_unless_there_have_only_been_moves(ana, luis, rosa):
    def poll(had):
        return rosa.read(f"/t/{had.code}/?since={had.ply}&version={had.version}", headers=HTMX)

    first = advance(deal(ana, luis), 1)
    ana.act(first.code, "say", saying="clap")
    second = advance(first.code, 1)
    advance(first.code, 2)
    assert ["👏" in poll(had) for had in (first, second)] == [True, False]
    assert 'data-ply="4"' in poll(second)


def test_a_page_with_a_socket_gets_only_an_acknowledgement_unless_it_is_refused(ana, luis):
    path = f"/t/{deal(ana, luis)}/say/"
    headers = HTMX | {"Prefer": "return=minimal"}
    said, refused = (ana.post(path, {"text": text}, headers=headers) for text in ("hola", " "))
    assert (said.status_code, said.content) == (204, b"")
    assert refused.status_code == 200 and "table:refused" in refused["HX-Trigger"]
