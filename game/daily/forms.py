from typing import Any

from game.players.forms import NameField
from game.web.forms import FlagField, Form, NextForm


class BeginForm(Form):
    practice = FlagField()


class WorldListForm(NextForm):
    """A name to be listed under, or `off` to leave the list."""

    name = NameField()
    off = FlagField()

    def __init__(self, data: Any = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["name"].required = not (data and "off" in data)
