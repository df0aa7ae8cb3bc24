"""A tournament, run through its pages as its people would."""

import re
from html import unescape
from urllib.parse import urlsplit

from django.test import Client

from game.tournaments.cache import get_overview
from game.tournaments.models import Tournament
from tests.harness.factories import PlayerClient, code_in

FOUR = "Ana y Luis\nRosa y Pepe\nEva y Raúl\nInés y Juan"
HIDDEN = re.compile(r'<input type="hidden" name="([\w-]+)" value="([^"]*)"')


def text_of(response):
    return unescape(response.text).replace("\u00a0", " ")


def players(count):
    return "\n".join(f"P{number}" for number in range(1, count + 1))


def form_in(html, button):
    """The action and the values of the first form with this button, as a browser sends them."""
    form = next(
        each
        for each in re.findall("<form.*?</form>", html, re.S)
        if re.search(rf">\s*{button}\s*</button", each)
    )
    values = {}
    for tag in re.findall("<input[^>]*>", form):
        name, value = (re.search(f'{key}="([^"]*)"', tag) for key in ("name", "value"))
        is_unchecked = re.search('type="(radio|checkbox|file)"', tag) and " checked" not in tag
        if name and not is_unchecked and " disabled" not in tag:
            values[name[1]] = unescape(value[1]) if value else "on"
    for name, text in re.findall(r'<textarea name="(\w+)"[^>]*>\n(.*?)</textarea>', form, re.S):
        values[name] = unescape(text)
    for name, options in re.findall(r'<select[^>]*name="(\w+)"(.*?)</select>', form, re.S):
        chosen = re.search('value="([^"]*)" selected', options)
        values[name] = (
            [*values.get(name, []), chosen[1]] if name == "order" else chosen[1] if chosen else ""
        )
    return re.search('action="([^"]+)"', form)[1], values


def confirm(guest, question, **submitted):
    """Sends the question's form again, with its hidden fields."""
    assert question.status_code in (400, 409)
    form = next(each for each in question.text.split("<form") if 'name="sure"' in each)
    data = {name: [value] for name, value in submitted.items()}
    for name, value in HIDDEN.findall(form.partition("</form>")[0]):
        data.setdefault(name, []).append(unescape(value))
    return guest.post(re.search(r'action="([^"]+)"', form)[1], data, follow=True)


class TournamentDriver:
    """In the order given, four pairs play 1 against 4 in game 1, and 2 against 3 in game 2."""

    def __init__(self, entrants=FOUR, drawn=True, organiser=None, **form):
        self.organiser = organiser or PlayerClient("Organiser")
        form = {"title": "Copa Quito", "format": "knockout", "entrants": entrants, **form}
        self.path = self.organiser.post("/tournaments/", form).url
        self.code = self.path.split("/")[2]
        if drawn:
            self.post("start/", in_order="on")

    def post(self, action, by=None, **data):
        return (by or self.organiser).post(self.path + action, data, follow=True)

    def insist(self, action, by=None, **data):
        return confirm(by or self.organiser, self.post(action, by, **data))

    def read(self, page="", by=None):
        return text_of((by or Client()).get(self.path + page, follow=True))

    def state(self):
        return Client().get(f"{self.path}state.json").json()

    def winners(self):
        return [game["winner"] for game in self.state()["games"]]

    def names(self):
        return [entrant["name"] for entrant in self.state()["entrants"]]

    def score(self, game, scores="40-22", by=None):
        return self.post(f"games/{game}/result/", by, scores=scores)

    def form(self, page, button, by=None):
        return form_in((by or self.organiser).get(self.path + page).text, button)

    def submit(self, page, button, by=None, **changes):
        action, values = self.form(page, button, by)
        return (by or self.organiser).post(action, values | changes, follow=True)

    def game_between(self, *entrants):
        return next(g["id"] for g in self.state()["games"] if set(g["entrants"]) == set(entrants))

    def beat(self, winner, loser, points):
        game = self.state()["games"][self.game_between(winner, loser) - 1]
        return self.score(
            game["id"], f"40-{points}" if game["entrants"][0] == winner else f"{points}-40"
        )

    def play_all(self):
        """The first side wins every game that is left."""
        while games := [
            game
            for game in get_overview(Tournament.objects.get(code=self.code)).ledger.games
            if game.is_open
        ]:
            for game in games:
                answer = self.organiser.post(
                    f"{self.path}games/{game.number}/result/", {"scores": "40-22"}
                )
                assert answer.status_code == 302

    def keep_score(self, game, *calls, by=None):
        """Returns the scoresheet's path."""
        path = self.post(f"games/{game}/keep-score/", by).request["PATH_INFO"]
        for call in calls:
            (by or self.organiser).post(path, {"call": call})
        return path

    def second_organiser(self):
        guest = PlayerClient()
        guest.post(self.link("settings/", "organiser-link"))
        return guest

    def sides(self, *entrants):
        """Their players, in the order of a table's seats."""
        places = range(len(self.names()[0].split(" y ")))
        return [self.player(entrant, position) for position in places for entrant in entrants]

    def table(self, game, *players):
        """The code of the game's table, to which each of them has come with one tap."""
        paths = [self.post(f"games/{game}/play/", each).request["PATH_INFO"] for each in players]
        [code] = set(map(code_in, paths))
        return code

    def link(self, page, id):
        html = self.read(page, self.organiser)
        return urlsplit(re.search(rf'id="{id}" readonly value="([^"]+)"', html)[1]).path

    def private_link(self, entrant):
        return self.link(f"entrants/{entrant}/", "private-link")

    def player(self, entrant, position=0, guest=None):
        """Someone who has taken that place, under the name that the list has for it."""
        name = self.names()[entrant - 1].split(" y ")[position]
        guest = guest or PlayerClient(name)
        answer = guest.post(self.private_link(entrant), {"position": position, "name": name})
        assert answer.status_code == 302
        return guest
