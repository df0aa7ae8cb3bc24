import pytest

from game.rules import PRESETS, count_piles


@pytest.mark.parametrize(
    ("preset", "piles", "scores", "points"),
    [
        *(("clasico", (cards, 10), (0, 0), (pays, 0)) for cards, pays in
          [(20, 6), (21, 8), (22, 8), (23, 10), (24, 10), (25, 12), (26, 12)]),
        ("clasico", (17, 19), (0, 38), (0, 2)),
        ("clasico", (20, 20), (0, 0), (6, 0)),
        ("clasico", (18, 18), (0, 0), (2, 0)),
        ("clasico", (0, 30), (0, 0), (0, 16)),
        ("sencillo", (20, 18), (0, 0), (0, 0)),
        ("sencillo", (23, 15), (36, 0), (4, 0)),
        ("sencillo", (23, 15), (38, 0), (0, 0)),
        ("sencillo", (20, 20), (0, 0), (0, 0)),
        ("quito", (19, 17), (0, 0), (0, 0)),
        ("quito", (20, 20), (28, 0), (2, 0)),
        ("quito", (20, 20), (30, 0), (0, 0)),
        ("quito", (0, 30), (0, 28), (0, 18)),
        ("quito", (0, 30), (0, 36), (0, 2)),
        ("quito", (0, 30), (0, 38), (0, 0)),
    ],
)  # fmt: skip
def test_what_the_piles_pay_when_seat_1_dealt(preset, piles, scores, points):
    count = count_piles(piles, scores, 1, PRESETS[preset])
    assert (count.points(0), count.points(1)) == points


def test_a_tie_pays_the_side_that_did_not_deal():
    assert count_piles((20, 20), (0, 0), 2, PRESETS["clasico"]).awards[0].side == 1


def test_a_stopped_award_still_says_what_it_was_worth():
    (award,) = count_piles((22, 10), (30, 0), 1, PRESETS["quito"]).awards
    assert (award.worth, award.points, award.stopped_at) == (8, 0, 30)
