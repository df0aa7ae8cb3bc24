"""The bots, hints and move grading. NumPy is imported only when level 6 or 7 is used."""
