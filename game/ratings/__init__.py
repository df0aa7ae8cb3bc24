"""Ratings for accounts, on one scale with the bots."""
