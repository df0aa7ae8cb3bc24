from typing import Any

from django.db import migrations, models


def copy_from_matches(apps: Any, schema_editor: Any) -> None:
    match = apps.get_model("tables", "Match").objects.filter(pk=models.OuterRef("match"))
    rows = apps.get_model("family", "CircleMatch").objects.using(schema_editor.connection.alias)
    rows.update(finished_at=models.Subquery(match.values("finished_at")))


class Migration(migrations.Migration):
    dependencies = [("family", "0004_reminders")]

    operations = [
        migrations.AddField("CircleMatch", "finished_at", models.DateTimeField(null=True)),
        migrations.AddIndex(
            "CircleMatch", models.Index(fields=["circle", "finished_at"], name="matches_of_circle")
        ),
        migrations.RunPython(copy_from_matches, migrations.RunPython.noop),
    ]
