from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("scorekeeper", "0001_initial")]

    operations = [
        migrations.AddField("Scoresheet", "undone", models.JSONField(default=list)),
        migrations.AddField("Scoresheet", "tap_ids", models.JSONField(default=list)),
    ]
