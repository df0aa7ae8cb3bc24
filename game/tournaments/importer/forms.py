from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from game.web.exceptions import Refusal
from game.web.forms import FlagField, Form, SwitchField, TextField

from ..confirmations import make_token
from ..lineups import Lineup
from ..overview import entrant_count
from .columns import Column, ColumnChoices, count_title_rows, guess_columns
from .entrant_list import EntrantList, read_entrants
from .files import MAX_FILE_BYTES, file_too_large, read_file
from .rows import MAX_COLUMNS, SEPARATORS, ListRow, guess_separator, read_rows

MAX_ERRORS = 10


class EntrantListForm(Form):
    """A pasted or uploaded list, and the organiser's choices about its columns.

    After validation, `rows`, `choices` and `found` hold what the preview shows.
    """

    max_file_bytes, file_too_large = MAX_FILE_BYTES, staticmethod(file_too_large)

    entrants = TextField()
    file = forms.FileField(required=False, allow_empty_file=True)
    alone = SwitchField()
    separator = TextField(20)
    header = SwitchField()
    #: `layout_token` and `review_token` of the preview that the organiser saw, if any.
    layout = TextField(20)
    reviewed = TextField(20)
    #: The button that only shows the preview.
    check = FlagField()

    def __init__(
        self, *args: Any, pairs: bool = True, entered: Sequence[Lineup] = (), **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.fields.update({f"column{index}": TextField(20) for index in range(MAX_COLUMNS)})
        self.pairs, self.entered = pairs, entered
        self.rows: list[ListRow] = []
        self.choices, self.found = ColumnChoices(False, ()), EntrantList()

    @property
    def layout_token(self) -> str:
        """While this stays the same, the choices about the columns still apply."""
        return make_token((self.pairs, self.rows[0].cells))

    @property
    def review_token(self) -> str:
        return make_token((self.pairs, [row.cells for row in self.rows]))

    @property
    def count(self) -> int:
        return entrant_count(self.found.lineups)

    def get_lineups(self) -> list[Lineup]:
        """Refuses a doubtful list until the organiser has seen its preview."""
        if not self.found.is_certain and self.cleaned_data["reviewed"] != self.review_token:
            message = _("Nothing is saved yet. Check how the list was read, then send it again.")
            raise Refusal(message, 409, field="entrants")
        return self.found.lineups

    def clean(self) -> dict[str, Any]:
        self.cleaned_data = data = super().clean() or {}
        self.pairs = self.pairs and data.get("seats") != 2
        try:
            if file := data.get("file"):
                data["entrants"] = read_file(file.name, file.read(MAX_FILE_BYTES + 1))
                data["separator"] = ""
                # The page then shows the file's text in the box, since it cannot keep the file.
                self.data = {
                    **dict(self.data.items()),
                    "entrants": data["entrants"],
                    "separator": "",
                }
            self._read(data)
        except Refusal as refusal:
            raise ValidationError({"entrants": refusal.message}) from None
        if self.found.errors:
            raise ValidationError({"entrants": self.found.errors[:MAX_ERRORS]})
        return data

    def _read(self, data: dict[str, Any]) -> None:
        text, separator = data["entrants"], data["separator"]
        rows = read_rows(text, separator if separator in SEPARATORS else guess_separator(text))
        if not rows:
            return
        titles = count_title_rows(rows)
        self.rows = rows[titles:]
        if data["layout"] == self.layout_token and len(self.rows[0].cells) > 1:
            chosen = (data[f"column{index}"] for index in range(len(self.rows[0].cells)))
            columns = (Column(each) if each in list(Column) else Column.IGNORE for each in chosen)
            self.choices = ColumnChoices(data["header"], tuple(columns))
        elif data["layout"] == self.layout_token:
            self.choices = ColumnChoices(data["header"], (Column.PLAYER,))
        else:
            self.choices = guess_columns(self.rows, self.pairs)
        self.found = read_entrants(self.rows, self.choices, self.pairs, data["alone"], self.entered)
        self.found.is_certain &= not data.get("file")
        for row in rows[:titles]:
            self.found.note_left_out(row.text)
