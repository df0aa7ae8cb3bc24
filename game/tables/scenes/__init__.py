"""Builds what the templates show of a table to one viewer."""
