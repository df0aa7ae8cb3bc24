"""Hints and the tracker: only for a seat at a solo match, which they mark, and never a secret."""

import re
from collections import Counter

import pytest
from django.utils import translation

from game.bots.hints import Hint, HintReason, hint
from game.learn.assists import describe_hint
from game.learn.views.assists import HINTS
from game.rules import RANKS, Claim, parse_move, seat_view
from game.tables.jobs import pools
from game.tables.kinds import KINDS
from game.tables.models import Match
from game.words.decks import DECKS
from tests.harness.factories import advance, deal, table

HTMX = {"HX-Request": "true"}
MARKED = "This match is now marked as assisted."
both = pytest.mark.parametrize("assist", ["hint", "tracker"])


@pytest.fixture(autouse=True)
def thoughts(monkeypatch):
    """What the pool was asked to think. The browser tests use its real processes."""
    asked = []

    def run(seconds, function, *args):
        asked.append(args)
        return function(*args)

    monkeypatch.setattr(pools.TURNS, "run", run)
    return asked


def tallies(html):
    found = re.findall(r"played (\d), in your hand (\d), unseen (\d)", html)
    return {rank: tuple(map(int, counts)) for rank, counts in zip(RANKS, found, strict=True)}


def test_a_hint_is_thought_in_the_pool_from_the_seats_view_alone(ana, thoughts):
    code = deal(ana, 1)
    view = seat_view(advance(code, 6).snapshot.state, 0)
    assert f'data-move="{hint(view).move}" data-ply="6"' in ana.act(code, "hint")
    assert thoughts == [(view,)]


@both
def test_the_first_use_marks_the_match_and_says_so(ana, assist):
    code = deal(ana, 1)
    assert f"/t/{code}/{assist}/" in ana.page(code)
    assert not table(code).assisted
    first, second = (ana.post(f"/t/{code}/{assist}/", headers={"HX-Request": "true"}) for _ in "12")
    assert MARKED in first["HX-Trigger"] and "HX-Trigger" not in second
    assert table(code).assisted


@both
def test_a_get_neither_helps_nor_marks(ana, assist):
    code = deal(ana, 1)
    assert ana.get(f"/t/{code}/{assist}/").status_code in (405, 409)
    assert not table(code).assisted


@both
@pytest.mark.parametrize("kind", [key for key, kind in KINDS.items() if not kind.assists])
def test_other_kinds_of_match_refuse_them(ana, assist, kind, thoughts):
    code = deal(ana, 1)
    Match.objects.update(kind=kind)
    assert ana.post(f"/t/{code}/{assist}/").status_code == 403
    assert (table(code).assisted, thoughts) == (False, [])


@both
def test_a_visitor_without_the_seat_is_refused(ana, luis, assist):
    code = deal(ana, 1)
    assert f"/{assist}/" not in luis.page(code)
    assert luis.act(code, assist) == "You do not have a seat at this table."
    assert not table(code).assisted


@both
def test_a_finished_match_is_not_marked(ana, assist):
    code = deal(ana, 1)
    ana.act(code, "resign")
    assert ana.act(code, assist) == "The match is already over."
    assert not table(code).assisted


def test_a_hint_out_of_turn_is_refused(ana):
    code = deal(ana, 1)
    advance(code, 1)
    assert ana.act(code, "hint") == "A hint is for your own turn."
    assert not table(code).assisted


def test_a_hint_that_never_came_marks_nothing(ana, monkeypatch):
    def too_slow(*args):
        raise TimeoutError

    monkeypatch.setattr(pools.TURNS, "run", too_slow)
    code = deal(ana, 1)
    assert "Ask again" in ana.act(code, "hint")
    assert not table(code).assisted


def test_hints_are_rate_limited(ana, settings):
    settings.RATE_LIMITS = True
    code = deal(ana, 1)
    advance(code, 8)
    statuses = [ana.post(f"/t/{code}/hint/", headers=HTMX).status_code for _ in range(31)]
    assert statuses == [200] * HINTS.per_player + [429]


def test_without_javascript_both_come_on_a_page(ana):
    code = deal(ana, 1)
    assert re.search(f"Lay the .*{MARKED}", ana.post(f"/t/{code}/hint/", follow=True).text)
    page = ana.post(f"/t/{code}/tracker/", follow=True).text
    assert sum(held for _, held, _ in tallies(page).values()) == 5
    assert "Back to the table" in page


def test_every_reason_has_its_own_sentence_in_both_languages():
    sentences = set()
    for language in ("en", "es"):
        with translation.override(language):
            for why in HintReason:
                sentences.add(describe_hint(Hint(parse_move("Ko"), why, 2), DECKS["spanish"])[1])
    assert len(sentences) == 2 * len(HintReason)


@pytest.mark.parametrize(
    ("move", "advice"),
    [("Ko", "Lay the rey."), ("Ao:Ac", "Match the ace."), ("7o:Ae+6b", "Take 1 + 6 with the 7.")],
)
def test_a_hint_says_which_way_to_play_the_card(move, advice):
    assert (
        describe_hint(Hint(parse_move(move), HintReason.ONLY_MOVE), DECKS["spanish"])[0] == advice
    )


@pytest.mark.parametrize(
    ("given", "advice"),
    [
        (Hint(Claim(("Jc", "Qe")), HintReason.CLAIM), "Claim: sota, caballo."),
        (
            Hint(parse_move("Jo:Jc"), HintReason.LIMPIA, run=("Qe",), leaves_claim=True),
            "Do not claim. Match the sota. Take the run too: caballo.",
        ),
    ],
)
def test_by_eye_a_hint_says_what_to_claim_and_what_to_pick_up(given, advice):
    assert describe_hint(given, DECKS["spanish"])[0] == advice


def test_the_tracker_counts_the_cards_played_and_held_and_no_others(ana):
    code = deal(ana, 1, 1, 1)
    state = advance(code, 25).snapshot.state
    face_up = Counter(card[0] for card in (*state.mesa, *state.piles[0], *state.piles[1]))
    held = Counter(card[0] for card in state.hands[0])
    expected = {r: (face_up[r], held[r], 4 - face_up[r] - held[r]) for r in RANKS}
    assert tallies(ana.act(code, "tracker")) == expected


def test_the_tracker_keeps_to_the_ply_shown_and_starts_each_hand_afresh(ana):
    code = deal(ana, 1)
    ana.act(code, "tracker")
    advance(code, 42)

    def played(ply):
        html = ana.read(f"/t/{code}/tracker/?ply={ply}", headers=HTMX)
        return sum(played for played, _, _ in tallies(html).values())

    assert [played(ply) for ply in (0, 39, 40, 42, 99)] == [0, 39, 0, 2, 2]
