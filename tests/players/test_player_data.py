from django.apps import apps
from django.contrib.auth.models import User
from django.utils import timezone

from game.players import player_data
from game.players.models import Player
from game.puzzles.models import PuzzleAttempt
from game.tables.participants import get_player_tag
from tests.daily.helpers import circle_of, score
from tests.harness.factories import advance, deal
from tests.players.helpers import sign_up
from tests.tournaments.driver import TournamentDriver


def pointers():
    return {pointer for handler in player_data.HANDLERS for pointer in handler.pointers}


def rows_of(guest):
    return {
        (model, field): model.objects.filter(**{field: guest.id}).count()
        for model, field in pointers()
    }


def with_a_bit_of_everything(guest, friend):
    code = advance(deal(guest, 1)).code
    guest.post("/replay/", {"text": guest.get(f"/t/{code}/record.json").text})
    score(guest, 6)
    guest.post("/daily/name/", {"name": guest.name})
    circle_of(guest, friend)
    TournamentDriver(organiser=guest).player(1, guest=guest)
    guest.post("/scorekeeper/")
    PuzzleAttempt.objects.create(player_id=guest.id, puzzle_id="0", played_at=timezone.now())
    guest.act(deal(friend, 1, kind="friends"), "ask", seat=1, name=guest.name)
    guest.post("/continue/")
    guest.post("/me/notifications/")
    sign_up(guest)
    guest.post("/seek/", {"rated": "on"})
    friend.post(f"/t/{advance(deal(friend, guest)).code}/challenge/", {"seat": 1})
    public = deal(guest, friend, public=True)
    for by, about in ((guest, friend), (friend, guest)):
        by.post(f"/t/{public}/report/", {"who": get_player_tag(about.id), "report": 1})
    assert all(rows_of(guest).values()), "Give this player a row of every new model."


def test_every_model_that_points_at_a_player_has_an_app_that_answers_for_it():
    assert pointers() == {
        (model, field.name)
        for model in apps.get_models()
        for field in model._meta.get_fields()
        if field.concrete and field.related_model is Player
    }


def test_a_merge_hands_over_every_row_but_the_link_to_another_device(ana, luis, rosa):
    with_a_bit_of_everything(ana, rosa)
    # An account is never the one that is given up.
    User.objects.all().delete()
    before = rows_of(ana)
    luis.occupant()
    player_data.merge(ana.id, luis.id)
    assert [key[0].__name__ for key, count in rows_of(luis).items() if count != before[key]] == [
        "Transfer"
    ]


def test_each_app_erases_its_own_rows_without_leaning_on_a_cascade(ana, rosa):
    with_a_bit_of_everything(ana, rosa)
    for handler in reversed(player_data.HANDLERS):
        handler.erase(ana.id)
    assert not any(rows_of(ana).values())
