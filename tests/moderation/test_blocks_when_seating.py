"""Two players with a block between them are never seated together."""

import pytest

from game.pairing.matchmaker import Matchmaker
from game.pairing.models import Seek
from game.players import permissions
from game.tables.models import Match
from tests.circles.test_circle_table import door_of, sit
from tests.harness.factories import PlayerClient, goes_away, seated, table
from tests.pairing.seekers import seek
from tests.pairing.test_seeking import link_for_a_partner

REFUSED = "cannot sit"


@pytest.fixture(params=["Ana blocks Luis", "Luis blocks Ana"])
def block(request, ana, luis):
    def block():
        ids = [person.occupant().player for person in (ana, luis)]
        permissions.block(*(ids if request.param.startswith("Ana") else ids[::-1]), "")

    return block


def finished(*people, **options):
    code = seated(*people, **options)
    for person in people[::2]:
        person.act(code, "resign")
    return code


@pytest.mark.parametrize("public", [False, True])
def test_a_rematch_that_was_offered_before_the_block(ana, luis, block, public):
    code = finished(ana, luis, public=public)
    ana.act(code, "rematch")
    block()
    assert REFUSED in luis.act(code, "rematch")
    assert Match.objects.count() == 1


def test_a_rematch_that_both_accepted_before_the_block(ana, luis, rosa, pepe, block):
    code = finished(ana, luis, rosa, pepe)
    for person in (ana, luis, rosa):
        person.act(code, "rematch")
    block()
    pepe.act(code, "rematch")
    assert Match.objects.count() == 1
    ana.act(code, "rematch")
    assert REFUSED in luis.act(code, "rematch")
    goes_away(luis)
    ana.act(code, "rematch", without=1)
    names = [occupant.name for occupant in table(table(code).rematch_code).occupants]
    assert names == ["Ana", "", "Rosa", "Pepe"]


def test_a_rematch_from_another_phone(ana, luis, block):
    code, phone = seated(ana, luis), PlayerClient()
    goes_away(luis)
    phone.act(code, "ask", seat=1)
    ana.act(code, "decide", onlooker=table(code).watchers[0].id, seat=1, yes=1)
    ana.act(code, "resign")
    ana.act(code, "rematch")
    block()
    assert REFUSED in phone.act(code, "rematch")


@pytest.mark.parametrize("public", ["on", "off"])
def test_joining(ana, luis, rosa, block, public):
    ana.join(code := rosa.invite(seats=4, public=public))
    block()
    assert REFUSED in luis.join(code)
    assert table(code).seat_of(luis.id) is None


def test_publishing(ana, luis, block):
    luis.join(code := ana.invite(seats=4))
    block()
    assert REFUSED in ana.act(code, "publish", public="on")
    assert not table(code).public


def test_a_challenge(ana, luis, block):
    code = finished(ana, luis)
    block()
    assert ana.post(f"/t/{code}/challenge/", {"seat": 1}).status_code == 403
    assert Match.objects.count() == 1


def test_a_request_for_a_seat(ana, luis, rosa, block):
    code = seated(ana, 4, rosa, 4)
    luis.act(code, "ask", seat=1, name="Luis")
    block()
    rosa.act(code, "decide", onlooker=table(code).watchers[0].id, seat=1, yes=1)
    assert table(code).seat_of(luis.id) is None
    assert "asks for" not in rosa.page(code)
    assert REFUSED in luis.act(code, "ask", seat=3, name="Luis")


def test_a_partner_link(ana, luis, block):
    link = link_for_a_partner(ana)
    block()
    assert REFUSED in luis.post(link, {"name": "Luis"}).text


def test_partners_with_a_later_block_hold_nobody_up(ana, luis, block):
    luis.post(link_for_a_partner(ana), {"name": "Luis"})
    block()
    seek(*(PlayerClient(name) for name in "WXYZ"), seats=4)
    assert sorted(Match.objects.get().seats.values_list("name", flat=True)) == list("WXYZ")


def test_a_block_after_the_call_to_a_table_frees_both_seeks(ana, luis, block):
    seek(ana)
    ana.post("/seek/alive/")
    seek(luis)
    assert Seek.objects.exclude(call=None).count() == 2
    block()
    ana.get("/seek/")
    Matchmaker().step()
    assert not Match.objects.exists()
    assert not Seek.objects.exclude(call=None).exists()


def test_circles_and_tournaments_choose_their_own_players(ana, luis, block):
    door = door_of(ana, luis, seats=2)
    block()
    assert sit(ana, door) == sit(luis, door)
    assert table(seated(ana, luis, kind="tournament")).seat_of(luis.id) == 1
