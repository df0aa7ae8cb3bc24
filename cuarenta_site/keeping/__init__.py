"""Keeps the site from being lost: its keys, the checks before it starts, backups and restores."""
