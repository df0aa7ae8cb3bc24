from typing import Any

from django.db import migrations, models

from game.rules import Record, parse_rules, replay


def name_endings(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("tables", "Match").objects.using(schema_editor.connection.alias)
    finished = matches.filter(status="finished")
    finished.exclude(resigned=None).update(ending="resignation")
    finished.filter(resigned=None).update(ending="points")
    # Only a win short of 40 came some other way, so few matches need to be replayed.
    results = finished.filter(resigned=None).values_list("pk", "scores")
    for key in [key for key, scores in results.iterator() if max(scores, default=0) < 40]:
        match = matches.get(pk=key)
        moves = tuple(match.moves.order_by("ply").values_list("text", flat=True))
        record = Record(parse_rules(match.rules), match.size, match.first_dealer, match.seed, moves)
        *_, (state, _events) = replay(record)
        matches.filter(pk=key).update(ending=str(state.chicas[-1].ending))


class Migration(migrations.Migration):
    dependencies = [("tables", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="loggedmove",
            name="played_at",
            field=models.DateTimeField(
                help_text="unknown if stored by 1.0, or copied from another match", null=True
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="ending",
            field=models.CharField(
                blank=True,
                choices=[
                    ("points", "Points"),
                    ("four_of_a_kind", "Four Of A Kind"),
                    ("four_caidas", "Four Caidas"),
                    ("resignation", "Resignation"),
                ],
                max_length=16,
            ),
        ),
        migrations.RunPython(name_endings, migrations.RunPython.noop),
    ]
