"""A circle's own table: its permanent address, its rules, its weekly time and its record."""
