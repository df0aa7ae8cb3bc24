"""Moves Notice here from `players`. Its table stays as it is."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("players", "0007_move_account_and_notice")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    "Notice",
                    [
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        ("to", models.UUIDField()),
                        (
                            "about",
                            models.UUIDField(help_text="the player whom it names", null=True),
                        ),
                        ("topic", models.CharField(db_index=True, max_length=64)),
                        ("text", models.CharField(max_length=200)),
                        ("values", models.JSONField(default=dict)),
                        ("label", models.CharField(max_length=60)),
                        ("path", models.CharField(max_length=200)),
                        ("standing", models.CharField(blank=True, max_length=200)),
                        ("expires_at", models.DateTimeField()),
                    ],
                    options={
                        "db_table": "players_notice",
                        "constraints": [
                            models.UniqueConstraint(
                                fields=("to", "topic"), name="one_notice_a_topic"
                            )
                        ],
                    },
                )
            ]
        )
    ]
