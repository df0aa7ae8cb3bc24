from game.players import erasure, permissions
from game.players.models import Player
from game.tables.models import Match
from tests.harness.factories import code_in, goes_away, seated, table


def played(*people, **options):
    code = seated(*people, **options)
    # With four people, a pair plays on until both have resigned.
    for person in people[::2]:
        person.act(code, "resign")
    return code


def test_an_offer_starts_nothing_and_both_can_still_talk(ana, luis):
    code = played(ana, luis)
    for _ in range(2):
        assert "Waiting for Luis" in ana.act(code, "rematch")
    assert "Ana offers a rematch" in luis.told()
    assert "Ana wants a rematch" in luis.act(code, "say", text="¿otra?")
    assert "have not answered" in ana.act(code, "rematch", without=1)
    assert "Luis says no" in (luis.act(code, "rematch", no=1) and ana.page(code))
    assert "rematch" not in luis.told()
    assert Match.objects.count() == 1


def test_it_begins_when_both_have_said_yes_and_come_and_a_watcher_can_follow(ana, luis, rosa):
    code = played(ana, luis, clock=60)
    waiting = ana.post(f"/t/{code}/rematch/").url
    again = code_in(luis.post(f"/t/{code}/rematch/", follow=True).redirect_chain[0][0])
    assert table(again).status == "waiting"
    assert code_in(ana.get(waiting, follow=True).redirect_chain[0][0]) == again
    after = table(again)
    assert after.status != "waiting"
    assert (after.clock, after.tally[table(code).winner]) == (60, 1)
    assert f'href="/t/{again}/">' in rosa.page(code)


def test_an_offer_lapses_when_its_maker_leaves_and_the_tally_survives(ana, luis):
    code = played(ana, luis, tally=[2, 2])
    ana.act(code, "rematch")
    goes_away(ana)
    assert "rematch" not in luis.told()
    assert "Ana has gone" in luis.act(code, "rematch")
    assert Match.objects.count() == 1
    assert sum(table(code_in(ana.post(f"/t/{code}/rematch/").url)).tally) == 5


def test_the_others_can_go_on_and_whoever_declined_has_no_seat(ana, luis, rosa, pepe):
    code = played(ana, luis, rosa, pepe)
    for person in (ana, rosa):
        person.act(code, "rematch")
    luis.act(code, "rematch", no=1)
    room = table(code_in(rosa.post(f"/t/{code}/rematch/", {"without": 1}).url))
    assert [occupant.name for occupant in room.occupants] == ["Ana", "", "Rosa", ""]
    assert (room.status, room.host) == ("waiting", 2)
    assert "data-go" in ana.page(code)
    assert "data-go" not in luis.page(code) + pepe.page(code)


def test_an_old_result_leads_to_its_rematch_and_against_bots_to_a_new_match(ana, luis):
    first = played(ana, luis)
    ana.act(first, "rematch")
    second = code_in(luis.post(f"/t/{first}/rematch/", follow=True).redirect_chain[0][0])
    ana.page(second)
    ana.act(second, "resign")
    assert code_in(ana.post(f"/t/{first}/rematch/").url) == second

    solo = played(ana, 1)
    again = code_in(ana.post(f"/t/{solo}/rematch/").url)
    ana.act(again, "resign")
    assert code_in(ana.post(f"/t/{solo}/rematch/").url) not in (solo, again)


def test_one_can_go_on_without_a_player_who_deleted_their_data(ana, luis):
    code = played(ana, luis)
    erasure.erase(luis.id)
    assert "Go on without them" in ana.act(code, "rematch")


def test_nothing_is_announced_from_someone_who_was_blocked(ana, luis):
    code = played(ana, luis)
    permissions.block(luis.id, ana.id, "Ana")
    ana.act(code, "rematch")
    ana.post(f"/t/{code}/challenge/", {"seat": 1})
    assert "Ana" not in luis.told()


def test_a_rematch_is_no_way_back_to_a_public_table_for_someone_barred(ana, luis):
    code = played(ana, luis, public=True)
    Player.objects.filter(id=ana.id).update(barred=True)
    luis.act(code, "rematch")
    assert "playing with strangers" in ana.act(code, "rematch")
    assert Match.objects.count() == 1
