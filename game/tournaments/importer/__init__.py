"""Reads a list of entrants: a file becomes text, text becomes rows, and rows become lineups."""
