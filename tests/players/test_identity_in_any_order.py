"""Several people share several browsers in a random order, checked against a plain model."""

import random
from dataclasses import dataclass, field

import pytest
from django.test import Client

from tests.harness.factories import code_in
from tests.players.helpers import (
    PASSWORD,
    data_of,
    delete,
    finish_lesson,
    hidden_fields,
    link_of,
    send_without_cookies,
    sign_in,
    sign_up,
)


@dataclass(eq=False)
class Person:
    matches: set = field(default_factory=set)
    lessons: set = field(default_factory=set)
    deck: str = ""
    username: str = ""
    is_player: bool = False

    @property
    def has_history(self):
        return bool(self.matches or self.lessons or self.username)


@dataclass(eq=False)
class Key:
    """Without a person, it has been signed out."""

    person: Person | None


class Browser(Client):
    def __init__(self, world):
        super().__init__()
        self.world, self.keys, self.open_page = world, [], None

    @property
    def person(self):
        self.keys = [key for key in self.keys if key.person] or [self.world.new_key(Person())]
        return self.keys[-1].person

    def end_keys(self, person):
        for key in self.keys:
            key.person = None if key.person is person else key.person

    def enter(self, person):
        if not self.person.is_player:
            self.end_keys(self.person)
        self.end_keys(person)
        self.keys.append(self.world.new_key(person))


class World:
    def __init__(self, seed):
        self.random, self.keys = random.Random(seed), []
        self.browsers = [Browser(self) for _ in range(3)]

    def new_key(self, person):
        self.keys.append(Key(person))
        return self.keys[-1]

    def replace(self, old, new):
        for key in self.keys:
            key.person = new if key.person is old else key.person
        if new:
            new.matches |= old.matches
            new.lessons |= old.lessons
            new.deck = new.deck or old.deck

    def play(self, browser):
        browser.person.matches.add(code_in(browser.post("/play/").url))
        browser.person.is_player = True

    def change_a_setting(self, browser):
        browser.person.deck = self.random.choice(["french", "numeral", "spanish"])
        browser.post("/settings/", {"deck": browser.person.deck})
        browser.person.is_player = True

    def finish_a_lesson(self, browser):
        finish_lesson(browser, slug := self.random.choice(["match", "run", "caida"]))
        browser.person.lessons.add(slug)
        browser.person.is_player = True

    def sign_up(self, browser):
        if not browser.person.username:
            browser.person.username = f"user{self.random.randrange(10**9)}"
            browser.person.is_player = True
            sign_up(browser, browser.person.username)
            # The password is a way in that belongs to no browser.
            self.new_key(browser.person)

    def sign_in(self, browser):
        """On someone else's browser, this is borrowing their phone."""
        if accounts := [key.person for key in self.keys if key.person and key.person.username]:
            person = self.random.choice(accounts)
            asked = "/bring/" in sign_in(browser, person.username).url
            browser.enter(person)
            others = [key for key in browser.keys if key.person not in (None, person)]
            guest = others[-1].person if others else Person()
            assert asked == (guest.has_history and not guest.username)
            if asked and self.random.random() < 0.4:
                browser.post("/account/bring/")
                self.replace(guest, person)
                others[-1].person = None

    def sign_out(self, browser):
        if browser.person.username:
            browser.post("/account/logout/")
            browser.end_keys(browser.person)

    def change_password(self, browser):
        if (person := browser.person).username:
            browser.post("/account/password/", {"present": PASSWORD, "password": PASSWORD})
            self.replace(person, None)
            self.new_key(person)
            browser.keys.append(self.new_key(person))

    def transfer(self, browser):
        """If this browser has a history and does not stay apart, this is a merge."""
        maker, here = self.random.choice(self.browsers), browser.person
        apart = self.random.random() < 0.3
        maker.person.is_player = True
        status = browser.post(link_of(maker), {"apart": "1"} if apart else {}).status_code
        if here is maker.person:
            return
        if apart or not here.has_history:
            browser.enter(maker.person)
        elif here.username:
            assert status == 409
        else:
            self.replace(here, maker.person)

    def delete(self, browser):
        delete(browser)
        self.replace(browser.person, None)

    def leave_a_page_open(self, browser):
        if browser.person.is_player:
            browser.open_page = browser.person, hidden_fields(browser.get("/me/delete/"))

    def submit_the_open_page(self, browser):
        if browser.open_page:
            person, fields = browser.open_page
            status = browser.post("/me/delete/", fields | {"confirm": "on"}).status_code
            assert status == (302 if person is browser.person else 409)
            if person is browser.person:
                self.replace(person, None)

    def request_without_cookies(self, browser):
        send_without_cookies(browser, self.random.choice(["/", "/es/", "/daily/", "/me/"]))


ACTIONS = {
    "play": 3,
    "change_a_setting": 2,
    "finish_a_lesson": 2,
    "sign_up": 2,
    "sign_in": 4,
    "sign_out": 3,
    "change_password": 1,
    "transfer": 3,
    "delete": 1,
    "leave_a_page_open": 2,
    "submit_the_open_page": 1,
    "request_without_cookies": 1,
}


@pytest.mark.parametrize("seed", range(3))
def test_nobody_loses_their_data_or_sees_anothers(db, seed):
    world, done = World(seed), ""
    for action in world.random.choices(list(ACTIONS), ACTIONS.values(), k=45):
        number = world.random.randrange(len(world.browsers))
        done += f"\n{action} {number}"
        getattr(world, action)(world.browsers[number])
        for browser in world.browsers:
            data, person = data_of(browser), browser.person
            assert {match["code"] for match in data["matches"]} == person.matches, done
            assert set(data["lessons"]) == person.lessons, done
            assert data["settings"]["deck"] == (person.deck or "spanish"), done
            assert (data["account"] or {}).get("username", "") == person.username, done
