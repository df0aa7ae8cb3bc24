from datetime import timedelta

import pytest

from game.circles import services
from game.circles.models import Circle, Member
from game.players import player_data
from tests.daily.helpers import begin, circle_of, member_key, rows, score
from tests.daily.moments import NOON
from tests.harness.factories import PlayerClient


def members():
    return [member.player.name for member in Member.objects.active()]


def test_the_link_invites_and_shows_no_member_until_one_joins(ana, luis):
    path = circle_of(ana, title="<Los Andrade>")
    invitation = luis.get(path).text
    assert "&lt;Los Andrade&gt;" in invitation
    assert "Ana" not in invitation
    for _ in range(2):
        luis.post(f"{path.lower()}join/", {"name": "ana"})
    assert rows(luis.read(path), "circle-day") == ["Ana not played", "ana 2 You not played"]


def test_the_daily_table(ana, luis, rosa, pepe):
    path = circle_of(ana, luis, rosa, pepe, PlayerClient("Inés"))
    ana.post("/daily/name/", {"off": "1"})
    score(ana, -4)
    score(ana, 40, practice=1)
    score(luis, 12)
    begin(pepe)
    player_data.hide_names(luis.id)
    assert rows(rosa.read(path), "circle-day") == [
        "1 No name +12",
        "2 Ana −4",
        "Pepe playing",
        "Rosa You not played",
        "Inés not played",
    ]


def test_the_week_runs_from_monday_and_rewards_playing_on(ana, luis, rosa, pepe, travel):
    path = circle_of(ana, luis, rosa, pepe)
    travel("2026-12-13T23:59-05:00")
    score(pepe, 40)
    for back in (2, 1):
        travel(NOON - timedelta(days=back))
        score(ana, 2 if back == 2 else -30)
        score(luis, 8 if back == 2 else -2)
    travel(NOON)
    score(rosa, -40)
    pepe.act(begin(pepe), "resign")
    assert rows(ana.read(path), "circle-week") == [
        "1 Luis +6 4",
        "2 Ana You −28 4",
        "3 Rosa −40 1",
        "Pepe 0 0",
    ]
    assert rows(ana.read(f"{path}2026-12-13/"), "circle-week")[0] == "1 Pepe +40 3"
    assert ana.get(f"{path}2026-12-17/").status_code == 404


def test_a_circle_outlives_its_maker_and_closes_with_its_last_member(ana, luis, rosa):
    path = circle_of(ana, luis, rosa)
    ana.post(f"{path}leave/")
    assert (members(), Circle.objects.get().maker_id) == (["Luis", "Rosa"], luis.id)
    for guest in (ana, luis, rosa):
        guest.post(f"{path}leave/")
    assert ana.get(path).status_code == 404


def test_only_the_maker_removes_members_or_changes_the_link(ana, luis, rosa):
    path = circle_of(ana, luis, rosa)
    assert luis.post(f"{path}remove/", {"member": member_key(rosa)}).status_code == 403
    assert luis.post(f"{path}new-link/").status_code == 403
    own = member_key(ana)
    circle_of(PlayerClient("Inés"))
    for key in (own, Member.objects.latest("pk").pk, "", "x", "9" * 30):
        assert ana.post(f"{path}remove/", {"member": key}).status_code == 404
    assert members() == ["Ana", "Luis", "Rosa", "Inés"]


def test_a_removed_member_needs_a_new_link(ana, luis):
    path = circle_of(ana, luis)
    ana.post(f"{path}remove/", {"member": member_key(luis)})
    assert "Ana" not in luis.read(path)
    assert "Primos" not in luis.read("/daily/")
    luis.post(f"{path}leave/")
    assert "You were removed" in luis.post(f"{path}join/", {"name": "Luis"}).text

    new_path = ana.post(f"{path}new-link/").url
    assert luis.get(path).status_code == 404
    luis.post(f"{new_path}join/", {"name": "Luis"})
    assert members() == ["Ana", "Luis"]


@pytest.mark.parametrize(
    ("title", "name", "cause"),
    [(" ", "Ana", "Give the circle a name"), ("x" * 41, "Ana", "up to 40"), ("Tíos", "", "Type a")],
)
def test_a_bad_form_is_explained_and_keeps_what_was_typed(ana, title, name, cause):
    page = ana.post("/circles/", {"title": title, "name": name}).text
    assert [text in page for text in (cause, f'value="{title}"', f'value="{name}"')] == [True] * 3
    assert not Circle.objects.exists()


def test_circles_and_members_are_limited(ana, luis, rosa, monkeypatch):
    monkeypatch.setattr(services, "MAX_MEMBERS", 2)
    monkeypatch.setattr(services, "MAX_CIRCLES", 1)
    path = circle_of(ana, luis)
    assert "up to 2 members" in rosa.post(f"{path}join/", {"name": "Rosa"}).text
    assert "up to 1 circles" in luis.post("/circles/", {"title": "Otro", "name": "Luis"}).text
    assert (Circle.objects.count(), members()) == (1, ["Ana", "Luis"])


def test_an_operator_finds_renames_and_deletes_a_circle(ana, admin_client):
    circle_of(ana, title="Grosería")
    score(ana, 2)
    root, key = "/admin/family/circle/", Circle.objects.get().pk
    assert "Grosería" in admin_client.get(root, {"q": "ana"}).text
    admin_client.post(f"{root}{key}/change/", {"name": "Amigos"})
    assert "Amigos" in ana.read("/circles/")
    admin_client.post(f"{root}{key}/delete/", {"post": "yes"})
    assert not Circle.objects.exists()
    assert admin_client.get("/admin/daily/day/").status_code == 404
