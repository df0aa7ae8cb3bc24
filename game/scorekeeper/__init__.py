"""Keeps the score of a match played with real cards, alone or for a tournament's game."""
