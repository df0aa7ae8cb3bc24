"""Circles: a family or an office with a permanent table, a weekly time and daily standings."""
