from typing import Any

from django.db import migrations, models


def copy_from_matches(apps: Any, schema_editor: Any) -> None:
    match = apps.get_model("tables", "Match").objects.filter(pk=models.OuterRef("match"))
    seats = apps.get_model("tables", "Seat").objects.using(schema_editor.connection.alias)
    seats.update(finished_at=models.Subquery(match.values("finished_at")))


class Migration(migrations.Migration):
    dependencies = [("tables", "0008_watcher_took_over")]

    operations = [
        migrations.AddField("Seat", "finished_at", models.DateTimeField(null=True)),
        migrations.AddIndex(
            "Seat", models.Index(fields=["player", "finished_at"], name="seats_of_player")
        ),
        migrations.RunPython(copy_from_matches, migrations.RunPython.noop),
    ]
