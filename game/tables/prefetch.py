"""The static files of a match against bots, which the home page fetches while it is being read."""

from functools import cache

from django.templatetags.static import static

from game.words.decks import Deck

# A browser test fails if the table loads a file that is missing here.
FILES = (
    "css/stage.css",
    "js/table/main.js",
    "vendor/idiomorph.min.js",
    "css/multiplayer.css",
    "css/assists.css",
    "js/table/visibility.js",
    "js/table/seat-changes.js",
    "js/table/only-move.js",
    "js/learn/assists.js",
)


@cache
def table_file_urls(deck: Deck, level: int) -> tuple[str, ...]:
    return deck.sprite, *map(static, (*FILES, f"art/bot-{level}.svg"))
