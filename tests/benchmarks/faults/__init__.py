"""Plays matches on a real server while faults are injected, then checks that nothing was lost."""
