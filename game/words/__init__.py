"""Describes cards, plays, events and options to players, in the active language."""
