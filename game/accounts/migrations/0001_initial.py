"""Moves Account here from `players`. Its table stays as it is."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

CASCADE = django.db.models.deletion.CASCADE


class Migration(migrations.Migration):
    dependencies = [("players", "0007_move_account_and_notice")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    "Account",
                    [
                        (
                            "player",
                            models.OneToOneField(
                                "players.player",
                                CASCADE,
                                primary_key=True,
                                related_name="account",
                                serialize=False,
                            ),
                        ),
                        (
                            "user",
                            models.OneToOneField(
                                settings.AUTH_USER_MODEL, CASCADE, related_name="account"
                            ),
                        ),
                        ("username", models.CharField(help_text="as it was typed", max_length=24)),
                        (
                            "recovery",
                            models.CharField(
                                help_text="the hash of the recovery code", max_length=64
                            ),
                        ),
                        ("recovery_made_at", models.DateTimeField()),
                    ],
                    options={"db_table": "players_account"},
                )
            ]
        ),
        migrations.CreateModel(
            "OutgoingMail",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "account",
                    models.ForeignKey("accounts.account", CASCADE, null=True, related_name="+"),
                ),
                ("to", models.EmailField(blank=True, max_length=254)),
                ("subject", models.CharField(max_length=200)),
                ("body", models.TextField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "due_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="of the next attempt"
                    ),
                ),
            ],
        ),
    ]
