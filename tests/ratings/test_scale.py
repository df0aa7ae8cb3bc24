import pytest

from game.ratings.scale import SCALES
from tests.benchmarks.ratings import simulation


@pytest.mark.parametrize("seats", SCALES)
def test_the_levels_stand_where_the_arena_put_them(seats):
    scale = SCALES[seats]
    for level, z in enumerate(simulation.strengths(seats), 1):
        sides = ([scale.level_skill(each)] * (seats // 2) for each in (level, 4))
        assert scale.chance(*sides) == pytest.approx(simulation.NORMAL.cdf(z), abs=0.01)


def test_forty_matches_rank_two_hundred_players():
    season = simulation.season(SCALES[2], 2, "test")
    assert season.spearman >= 0.9
    tenths = simulation.calibration(season.played + season.at_random)
    assert [abs(mean.said - mean.won) < 0.05 for _, mean in tenths] == [True] * 5
