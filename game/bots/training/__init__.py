"""Makes the shipped weights by self-play: `python -m game.bots.training --help`."""
