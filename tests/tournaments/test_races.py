"""Two things at once, each with a connection of its own. `make test-postgres` runs them too."""

from copy import deepcopy
from functools import partial
from itertools import combinations_with_replacement

import pytest

from game.players import erasure
from tests.harness.factories import PlayerClient
from tests.harness.races import at_once
from tests.tournaments.driver import TournamentDriver, confirm, players, text_of

pytestmark = pytest.mark.django_db(transaction=True)


def test_two_organisers_who_enter_one_game_at_once_give_one_result_and_a_notice():
    tournament, second = TournamentDriver(), PlayerClient()
    second.post(tournament.link("settings/", "organiser-link"))
    for game, other, notice in (
        (1, "22-40", "already has another result"),
        (2, "40-22", "already in"),
    ):
        answers = at_once(
            partial(tournament.score, game), partial(tournament.score, game, other, second)
        )
        told = sorted(("Saved." in text_of(each), notice in text_of(each)) for each in answers)
        assert told == [(False, True), (True, False)]
        assert tournament.read("log/").count(f"Game {game}. Win for") == 1


def test_two_sides_that_send_one_score_at_once_confirm_each_other():
    tournament = TournamentDriver()
    ana, ines = tournament.player(1), tournament.player(4)
    at_once(
        lambda: tournament.score(1, by=ana),
        lambda: tournament.score(1, by=ines),
        lambda: tournament.score(2),
    )
    assert tournament.state()["games"][2]["entrants"] == [1, 2]


def test_a_typed_result_that_races_an_online_one_gives_one_result_and_a_notice():
    for _ in range(3):
        tournament = TournamentDriver("Ana\nLuis", seats=2, four_of_a_kind_wins="false")
        ana, luis = tournament.sides(1, 2)
        [code] = set(at_once(partial(tournament.table, 1, ana), partial(tournament.table, 1, luis)))
        question = tournament.score(1, "40-2")
        submitted, _ = at_once(
            partial(confirm, tournament.organiser, question), partial(ana.act, code, "resign")
        )
        log = tournament.read("log/")
        if tournament.winners() == [1]:
            assert "no longer counted" in log and "played online" not in log
        else:
            assert "already has another result" in text_of(submitted) and log.count("Win for") == 1


def test_one_place_goes_to_one_of_two_and_none_to_a_player_who_is_being_deleted():
    tournament, people = TournamentDriver(), [PlayerClient("Ana") for _ in range(3)]
    first, second, leaving = people
    leaving.occupant()
    links, form = (
        [tournament.private_link(1), tournament.private_link(2)],
        {"position": 0, "name": "Zoe"},
    )
    answers = at_once(
        lambda: first.post(links[0], form),
        lambda: second.post(links[0], form),
        lambda: leaving.post(links[1], form),
        lambda: erasure.erase(leaving.id),
    )
    assert sorted(each.status_code for each in answers[:2]) == [302, 409]
    assert answers[2].status_code in (302, 409) and len(tournament.names()) == 4


def test_two_phones_that_mark_one_caida_add_it_once():
    tournament = TournamentDriver()
    ana, ines = tournament.player(1), tournament.player(4)
    opened = at_once(
        *(lambda by=by: tournament.post("games/1/keep-score/", by) for by in (ana, ines))
    )
    [sheet] = {each.request["PATH_INFO"] for each in opened}
    form = {"call": "caida:0", "version": 0}
    at_once(lambda: ana.post(sheet, form), lambda: ines.post(sheet, form))
    assert 'id="score-0">2<' in ana.read(sheet)


def post_and_confirm(guest, path, **data):
    """From a client of its own, since two threads cannot share one."""
    client = PlayerClient()
    client.cookies = deepcopy(guest.cookies)
    answer = client.post(path, data, follow=True)
    while 'name="sure"' in answer.text:
        answer = confirm(client, answer)
    return answer


ACTIONS = ["join", "leave", "withdraw", "remove", "sit down", "erase", "erase organiser"]


def prepare(action, tournament, ana, luis):
    """Ana, entrant 2, is to play Luis in game 1. Entrant 1 has a free place."""
    path, organiser = tournament.path, tournament.organiser
    if action == "join":
        return partial(post_and_confirm, PlayerClient(), tournament.private_link(1), name="Eva")
    return {
        "leave": partial(post_and_confirm, ana, f"{path}entrants/2/replace/", name="Zoe"),
        "withdraw": partial(post_and_confirm, ana, f"{path}entrants/2/withdraw/"),
        "remove": partial(post_and_confirm, organiser, f"{path}entrants/2/remove/"),
        "sit down": partial(post_and_confirm, luis, f"{path}games/1/play/"),
        "erase": partial(erasure.erase, ana.id),
        "erase organiser": partial(erasure.erase, organiser.id),
    }[action]


def test_any_two_changes_at_once_give_no_error_and_no_deadlock(caplog):
    for actions in combinations_with_replacement(ACTIONS, 2):
        tournament = TournamentDriver(players(3), seats=2)
        ana, luis = tournament.sides(2, 3)
        # Either a table is opened during the race, or one is waiting already.
        if "sit down" not in actions:
            ana.post(f"{tournament.path}games/1/play/")
        answers = at_once(*(prepare(action, tournament, ana, luis) for action in actions))
        assert all(getattr(each, "status_code", 200) < 500 for each in answers), actions
        assert luis.get(tournament.path).status_code == 200, actions
        if "erase" in actions:
            assert "P2" not in tournament.names(), actions
    assert [each for each in caplog.records if each.levelname == "ERROR"] == []
