"""Named slots on a match's page. Other apps add their templates to them in `ready()`."""

SLOTS: dict[str, list[str]] = {
    "play_tools": [],
    "reading_tools": [],
    "drawers": [],
    "menu": [],
    "after_match": [],
    "after_bots": [],
}
