"""Moves Sheet here from `tournaments`, as Scoresheet. Its table stays as it is."""

from django.db import migrations, models

import game.tables.codes


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0002_move_sheet_and_rename_models"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Scoresheet",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        (
                            "code",
                            models.CharField(
                                default=game.tables.codes.new_code, max_length=12, unique=True
                            ),
                        ),
                        ("rules", models.JSONField()),
                        (
                            "names",
                            models.JSONField(
                                default=list, help_text="of the sides, outside a tournament"
                            ),
                        ),
                        ("marks", models.JSONField(default=list)),
                        ("version", models.PositiveIntegerField(default=0)),
                        ("updated_at", models.DateTimeField(auto_now=True)),
                        ("game", models.PositiveIntegerField(default=0)),
                        ("entrants", models.JSONField(default=list)),
                        (
                            "is_open",
                            models.BooleanField(default=True, help_text="it takes more marks"),
                        ),
                        (
                            "keeper",
                            models.ForeignKey(
                                null=True,
                                on_delete=models.SET_NULL,
                                related_name="scoresheets",
                                to="players.player",
                            ),
                        ),
                        (
                            "tournament",
                            models.ForeignKey(
                                null=True,
                                on_delete=models.CASCADE,
                                related_name="scoresheets",
                                to="tournaments.tournament",
                            ),
                        ),
                    ],
                    options={
                        "db_table": "tournaments_sheet",
                    },
                ),
            ]
        )
    ]
