from game.bots.levels import LEVELS


def test_each_level_has_its_portrait_its_line_and_a_way_to_play_it(ana):
    page = ana.read("/bots/")
    for level in LEVELS.values():
        assert f"art/bot-{level.number}.svg" in page
        assert str(level.line) in page
        assert f'name="level" value="{level.number}"' in page
