import re

import pytest

from game.players.models import Player
from tests.harness.factories import SEED, deal, find_moment, offered_moves, shown_cards
from tests.replays.matches import STEP, finished, resigned, states_of, whole_record


def link(html, name):
    return re.search(rf'id="{name}"[^>]*href="([^"]+)"', html)[1]


def ply_of(html):
    return int(re.search(r'data-ply="(\d+)"', html)[1])


def test_links_alone_lead_through_the_whole_match_and_show_one_seats_cards(ana):
    states, path, seen = states_of(whole_record()), f"/t/{finished(ana, 3)}/replay/", []
    while path not in seen:
        seen.append(path)
        page = ana.read(path, headers=STEP)
        assert offered_moves(page) == []
        if "after=" not in path:
            state = states[ply_of(page)]
            assert shown_cards(page) == {*state.hands[0], *state.mesa}
        path = link(page, "to-next")
    moves = [int(found[1]) for each in seen if (found := re.search(r"move=(\d+)", each))]
    assert moves == list(range(2, len(states)))
    assert ply_of(page) == len(states) - 1
    assert "ended it" in page


@pytest.mark.parametrize("seats", [2, 4])
def test_any_seat_can_be_watched_or_all_hands_opened(ana, seats):
    path = f"/t/{finished(ana, *[3] * (seats - 1))}/replay/?move=14"
    state = states_of(whole_record(seats))[13]
    for seat in range(seats):
        assert shown_cards(ana.read(f"{path}&seat={seat}")) == {*state.hands[seat], *state.mesa}
    opened = ana.read(link(ana.read(path), "open-hands"))
    assert shown_cards(opened) == set(state.mesa).union(*state.hands)
    assert "open=1" in link(opened, "to-next")


def test_only_the_one_who_sat_there_is_called_you(ana, luis, rosa):
    path = f"/t/{finished(ana, luis)}/replay/?move=2"
    assert "You lay" in ana.read(path, headers=STEP)
    assert "Your turn" in luis.read(path, headers=STEP)
    for page in (rosa.read(path, headers=STEP), ana.read(f"{path}&seat=1", headers=STEP)):
        assert "Ana lays" in page
        assert "You" not in page.replace("Your hand", "")


def test_the_end_of_a_hand_is_a_step_with_its_count(ana):
    path = f"/t/{finished(ana, 3)}/replay/"
    closing = ana.read(link(ana.read(f"{path}?move=40"), "to-next"), headers=STEP)
    assert "The count." in closing
    assert "End of hand 1." in closing
    assert "Hand 2" not in closing
    assert "Hand 2" in ana.read(link(closing, "to-next"), headers=STEP)


def test_a_step_forward_carries_its_play_but_no_sheet(ana):
    path = f"/t/{finished(ana, 3)}/replay/?after=40"
    animated = ana.read(f"{path}&animate=1", headers=STEP)
    assert re.findall(r'"kind":"([A-Z]\w+)"', animated) == ["Played", "Counted"]
    assert "<dialog" not in animated
    assert "data-cues" not in ana.read(path, headers=STEP)


@pytest.mark.parametrize(
    ("query", "ply"),
    [("move=0", 0), ("move=x", 0), ("move=-3", 0), ("seat=9&open=no", 0), ("move=%205", 4)]
    + [(f"{name}=9999", 8) for name in ("move", "after", "step")],
)
def test_an_odd_address_shows_the_nearest_position(ana, query, ply):
    assert ply_of(ana.read(f"/t/{resigned(ana, ana, 3)}/replay/?{query}")) == ply


def test_a_resignation_is_the_last_word(ana, luis):
    code = resigned(luis, ana, luis)
    assert "Luis resigned." in ana.read(f"/t/{code}/replay/?step=99")
    assert "resigned" not in ana.read(f"/t/{code}/replay/?step=7", headers=STEP)


def test_a_match_without_a_move_can_be_watched(ana):
    four = find_moment(lambda state, _: state.winner is not None, within=0)
    assert "Four of a kind wins" in ana.read(f"/t/{deal(ana, 3, **four)}/replay/")


@pytest.mark.parametrize("part", ["", "fairness/", "review/", "retry/"])
def test_nothing_opens_while_the_match_is_on(ana, part):
    path = f"/t/{deal(ana, 3)}/replay/{part}"
    for response in (ana.get(path), ana.post(path)):
        assert response.status_code in (403, 405)
        assert SEED not in response.text


def test_watching_writes_nothing_and_names_stay_text(luis, rosa):
    luis.name = "<i>Luis</i>"
    page = rosa.get(f"/t/{finished(luis, 3)}/replay/").text
    assert "&lt;i&gt;Luis" in page
    assert "<i>Luis" not in page
    assert not Player.objects.filter(id=rosa.id).exists()
