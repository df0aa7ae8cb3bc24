"""Every pair of things that can happen to a circle at one moment ends in order, with no error."""

from functools import partial
from itertools import combinations_with_replacement

import pytest

from game.circles.models import Circle, Member
from game.players import erasure
from game.players.models import Player
from tests.daily.helpers import circle_of, end
from tests.harness.factories import PlayerClient, code_in
from tests.harness.races import at_once
from tests.players.helpers import copy_of, link_of

pytestmark = pytest.mark.django_db(transaction=True)


class Family:
    """Ana made the circle. She and Beto have played a match, and she has offered a rematch."""

    def __init__(self):
        self.ana, self.beto, self.carla = (
            PlayerClient("Ana"),
            PlayerClient("Beto"),
            PlayerClient("Carla"),
        )
        self.path = circle_of(self.ana, self.beto)
        self.ana.post(f"{self.path}table/settings/", {"seats": 2})
        (self.code,) = {code_in(p.post(f"{self.path}table/").url) for p in (self.ana, self.beto)}
        end(self.code, (40, 2))
        self.ana.act(self.code, "rematch", yes=1)
        self.beto_key = Member.objects.get(player=self.beto.id).pk

    def request(self, action):
        who, path, data = {
            "join": (self.carla, f"{self.path}join/", {"name": "Carla"}),
            "maker leaves": (self.ana, f"{self.path}leave/", {}),
            "member leaves": (self.beto, f"{self.path}leave/", {}),
            "remove": (self.ana, f"{self.path}remove/", {"member": self.beto_key}),
            "maker sits": (self.ana, f"{self.path}table/", {}),
            "member sits": (self.beto, f"{self.path}table/", {}),
            "maker deletes": (self.ana, "/me/delete/", {"confirm": "on"}),
            "member deletes": (self.beto, "/me/delete/", {"confirm": "on"}),
            "rematch": (self.beto, f"/t/{self.code}/rematch/", {"yes": 1}),
            "merge": (self.beto, action == "merge" and link_of(self.carla), {}),
        }[action]
        return partial(copy_of(who).post, path, data)


ACTIONS = ["join", "maker leaves", "member leaves", "remove", "maker sits", "member sits"]
ACTIONS += ["maker deletes", "member deletes", "rematch", "merge"]


def test_every_pair_of_actions_at_once():
    for pair in combinations_with_replacement(ACTIONS, 2):
        family = Family()
        responses = at_once(*map(family.request, pair))
        assert max(response.status_code for response in responses) < 500, pair
        for player_id in Player.objects.filter(leaving=True).values_list("id", flat=True):
            assert erasure.take_step(player_id), pair
        for circle in Circle.objects.all():
            assert circle.get_member(circle.maker_id), pair
        Circle.objects.all().delete()
