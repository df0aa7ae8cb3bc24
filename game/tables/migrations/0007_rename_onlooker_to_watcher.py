"""Renames Onlooker to Watcher in Python. The table and the columns keep their names."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0006_presence_player_id")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameModel("Onlooker", "Watcher"),
                migrations.AlterModelTable("Watcher", "tables_onlooker"),
                migrations.AlterField(
                    "Watcher",
                    "match",
                    models.ForeignKey(
                        "tables.match", models.CASCADE, related_name="watchers", db_index=False
                    ),
                ),
                migrations.AlterField(
                    "Watcher",
                    "player",
                    models.ForeignKey("players.player", models.CASCADE, related_name="watched"),
                ),
                migrations.RenameField("Match", "has_onlookers", "has_watchers"),
                migrations.AlterField(
                    "Match",
                    "has_watchers",
                    models.BooleanField(
                        default=False,
                        db_column="has_onlookers",
                        help_text="saves a query on every move",
                    ),
                ),
            ]
        )
    ]
