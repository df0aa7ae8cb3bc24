"""Every change to a tournament. Lock order: players, a match, the tournament, a scoresheet."""
