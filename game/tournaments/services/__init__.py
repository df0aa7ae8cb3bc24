"""The only writer of tournaments. Locks go: players, a match, the tournament, a sheet."""
