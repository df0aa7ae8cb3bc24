from game.web.forms import NextForm, NumberField


class NoticesForm(NextForm):
    """`next` is the page that shows the notices."""

    dismiss = NumberField()
