"""Browsers play, join, sign in and out, and delete in a random order, beside a plain model."""

import random
from dataclasses import dataclass, field

import pytest
from django.test import Client

from tests.harness.cast import code_in
from tests.players.browsers import PASSWORD, data_of, delete, link_of, sign_in, sign_up


@dataclass(eq=False)
class Person:
    matches: set = field(default_factory=set)
    username: str = ""
    has_acted: bool = False


@dataclass(eq=False)
class Key:
    person: Person | None = field(default_factory=Person)


class Browser(Client):
    def __init__(self, world):
        super().__init__()
        self.world, self.aside = world, []
        self.key = world.key_for(Person())

    @property
    def person(self):
        while self.key.person is None:
            self.key = self.aside.pop() if self.aside else self.world.key_for(Person())
        return self.key.person

    def enter(self, person):
        if self.person.has_acted and not self.person.username:
            self.aside.append(self.key)
        else:
            self.key.person = None
        self.key = self.world.key_for(person)


class World:
    def __init__(self, seed):
        self.random, self.keys = random.Random(seed), []
        self.browsers = [Browser(self) for _ in range(4)]

    def key_for(self, person):
        self.keys.append(Key(person))
        return self.keys[-1]

    def repoint(self, old, new):
        for key in self.keys:
            key.person = new if key.person is old else key.person
        if new:
            new.matches |= old.matches

    def play(self, browser):
        browser.person.matches.add(code_in(browser.post("/play/").url))
        browser.person.has_acted = True

    def sign_up(self, browser):
        if not browser.person.username:
            browser.person.username = f"user{self.random.randrange(10**9)}"
            browser.person.has_acted = True
            sign_up(browser, browser.person.username)
            self.key_for(browser.person)

    def sign_in(self, browser):
        if accounts := [key.person for key in self.keys if key.person and key.person.username]:
            person, guest, key = self.random.choice(accounts), browser.person, browser.key
            asked = "/bring/" in sign_in(browser, person.username).url
            assert asked == (guest.has_acted and not guest.username)
            browser.enter(person)
            if asked and self.random.random() < 0.5:
                browser.post("/account/bring/")
                self.repoint(guest, person)
                key.person = None

    def sign_out(self, browser):
        if browser.person.username:
            browser.post("/account/logout/")
            browser.key.person = None

    def change_password(self, browser):
        if (person := browser.person).username:
            browser.post("/account/password/", {"present": PASSWORD, "password": PASSWORD})
            self.repoint(person, None)
            self.key_for(person)
            browser.key = self.key_for(person)

    def follow_a_link(self, browser):
        maker, here, apart = self.random.choice(self.browsers), browser.person, self.random.random()
        maker.person.has_acted = True
        status = browser.post(link_of(maker), {"apart": "1"} if apart < 0.3 else {}).status_code
        if here is maker.person:
            return
        if apart < 0.3 or not here.has_acted:
            browser.enter(maker.person)
        elif here.username:
            assert status == 409
        else:
            self.repoint(here, maker.person)

    def delete(self, browser):
        delete(browser)
        self.repoint(browser.person, None)


ACTS = {"play": 4, "sign_up": 2, "sign_in": 3, "sign_out": 2, "follow_a_link": 3}
ACTS |= {"change_password": 1, "delete": 1}


@pytest.mark.parametrize("seed", range(3))
def test_nobody_loses_or_gains_what_they_should_not(db, seed):
    world, done = World(seed), ""
    for act in world.random.choices(list(ACTS), ACTS.values(), k=35):
        number = world.random.randrange(len(world.browsers))
        done += f"\n{act} {number}"
        getattr(world, act)(world.browsers[number])
        for browser in world.browsers:
            browser.get("/account/login/")
            data = data_of(browser)
            seen = {match["code"] for match in data["matches"]}, data["account"] or {}
            assert seen[0] == browser.person.matches, done
            assert seen[1].get("username", "") == browser.person.username, done
