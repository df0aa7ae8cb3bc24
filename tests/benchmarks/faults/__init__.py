"""Plays matches on two workers while things are killed, then checks that nothing was lost."""
