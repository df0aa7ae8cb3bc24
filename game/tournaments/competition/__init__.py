"""Computes the games and standings of a tournament. Uses no database and no names."""
