"""Reviews of second tries used to grade the moves that they were opened with too."""

from math import exp
from typing import Any
from urllib.parse import parse_qs, urlsplit

from django.db import migrations


def forget_earlier_moves(apps: Any, schema_editor: Any) -> None:
    reviews = apps.get_model("replays", "Review").objects.using(schema_editor.connection.alias)
    for review in reviews.filter(match__retry__isnull=False).select_related("match__retry"):
        match = review.match
        first = int(parse_qs(urlsplit(match.retry.moment).query)["move"][0]) - 1
        review.decisions = [None] * first + review.decisions[first:]
        if review.accuracies is not None:
            # Nobody stands in at a second try, so every move is its seat's own.
            review.accuracies = [_accuracy(review.decisions[first:], n) for n in range(match.size)]
        review.save(update_fields=["decisions", "accuracies"])


def _accuracy(decisions: list[dict[str, Any]], seat: int) -> float | None:
    own = [each for each in decisions if each["seat"] == seat and each["grade"] != "forced"]
    scores = [100 * exp(-max(each["best_chance"] - each["chance"], 0) / 0.02) for each in own]
    return sum(scores) / len(scores) if scores else None


class Migration(migrations.Migration):
    dependencies = [("replays", "0001_initial")]

    operations = [migrations.RunPython(forget_earlier_moves, migrations.RunPython.noop)]
