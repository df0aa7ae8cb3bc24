"""Places on a match's page. An app above this one adds its own templates in `ready()`."""

SLOTS: dict[str, list[str]] = {"play_tools": [], "reading_tools": [], "drawers": [], "menu": []}
