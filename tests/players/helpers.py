"""What people do to move between browsers and accounts."""

import json
import re

from django.test import Client
from django.urls import reverse

from game.learn.course import ALL_LESSONS

PASSWORD = "tres tristes tigres"


def link_of(guest, **data):
    return re.search(r'"http://testserver(/continue/[^"]+)"', guest.post("/continue/", data).text)[
        1
    ]


def recovery_code(response):
    return re.search(r'data-recovery-code="([^"]+)"', response.text)[1]


def sign_up(guest, username="Ana77", **data):
    form = {"username": username, "password": PASSWORD, **data}
    return recovery_code(guest.post("/account/new/", form))


def sign_in(browser, username="Ana77", password=PASSWORD, **options):
    return browser.post("/account/login/", {"username": username, "password": password}, **options)


def recover(browser, code, password="un trigal entero", **data):
    form = {"username": "ana77", "code": code, "password": password, **data}
    return browser.post("/account/recover/", form)


def signed_in(username="Ana77", **options):
    browser = Client(**options)
    assert sign_in(browser, username).status_code == 302
    return browser


def copy_of(browser):
    """Someone who has taken its cookies."""
    copy = Client()
    copy.cookies.load({name: each.value for name, each in browser.cookies.items()})
    return copy


def data_of(browser):
    return json.loads(browser.get(reverse("my-data")).getvalue())


def matches_of(browser):
    return {match["code"] for match in data_of(browser)["matches"]}


def delete(browser):
    return browser.post(reverse("delete-me"), {"confirm": "on"})


def finish_lesson(browser, slug):
    steps = ALL_LESSONS[slug].steps
    form = {"move": steps[-1].right.split()[0]}
    return browser.post(f"/learn/{slug}/{len(steps)}/", form, headers={"HX-Request": "true"})


def hidden_fields(response):
    return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', response.text))


def send_without_cookies(browser, path, method="get"):
    """As a request from another site: it shows no cookies, but the browser keeps the new ones."""
    response = getattr(Client(enforce_csrf_checks=True), method)(path)
    browser.cookies.update(response.cookies)
