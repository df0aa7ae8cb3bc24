"""Blocking a stranger, and reporting one to the operator."""
