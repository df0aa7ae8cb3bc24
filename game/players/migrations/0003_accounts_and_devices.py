import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0002_portraits"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Account",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="account",
                        serialize=False,
                        to="players.player",
                    ),
                ),
                ("username", models.CharField(help_text="as it was typed", max_length=24)),
                (
                    "recovery",
                    models.CharField(help_text="the hash of the recovery code", max_length=64),
                ),
                ("recovery_made_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Device",
            fields=[
                ("key", models.UUIDField(primary_key=True, serialize=False)),
                ("handle", models.UUIDField(default=uuid.uuid4)),
                ("agent", models.CharField(blank=True, max_length=300)),
                ("seen_on", models.DateField(null=True)),
                (
                    "ended",
                    models.BooleanField(
                        default=False, help_text="signed out: the key opens nothing"
                    ),
                ),
            ],
        ),
        migrations.RemoveField(
            model_name="transfer",
            name="cookies",
        ),
        migrations.AddField(
            model_name="player",
            name="kept",
            field=models.JSONField(default=dict, help_text="the cookies that follow the player"),
        ),
        migrations.AddField(
            model_name="player",
            name="leaving",
            field=models.BooleanField(default=False, help_text="deleted, but not yet all erased"),
        ),
        migrations.AddField(
            model_name="player",
            name="own_name",
            field=models.CharField(
                blank=True, help_text="given on the profile, for matches with bots", max_length=24
            ),
        ),
        migrations.AlterField(
            model_name="player",
            name="name",
            field=models.CharField(
                blank=True, help_text="the last one typed; it only fills in forms", max_length=24
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("leaving", True)), fields=["leaving"], name="player_leaving"
            ),
        ),
        migrations.AddField(
            model_name="account",
            name="user",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="account",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="device",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="devices",
                to="players.player",
            ),
        ),
    ]
