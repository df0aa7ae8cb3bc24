"""Puzzles from the last deal of a hand, with ratings and a puzzle of the day."""
