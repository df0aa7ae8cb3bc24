import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0005_notices"),
        ("tables", "0004_by_eye"),
    ]

    operations = [
        migrations.AddField(
            model_name="loggedmove",
            name="timed_out",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="match",
            name="has_onlookers",
            field=models.BooleanField(default=False, help_text="saves a query on every move"),
        ),
        migrations.AddField(
            model_name="match",
            name="language",
            field=models.CharField(blank=True, help_text="of its link's preview", max_length=8),
        ),
        migrations.AddField(
            model_name="match",
            name="notes",
            field=models.JSONField(default=list, help_text="what happened to the seats"),
        ),
        migrations.AddField(
            model_name="match",
            name="open_chat",
            field=models.BooleanField(default=False, help_text="watchers who give a name may chat"),
        ),
        migrations.AddField(
            model_name="match",
            name="starting",
            field=models.BooleanField(default=False, help_text="it begins when everyone is there"),
        ),
        migrations.AddField(
            model_name="presence",
            name="hidden",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="again",
            field=models.CharField(
                blank=True,
                choices=[("yes", "Yes"), ("no", "No")],
                help_text="to a rematch",
                max_length=3,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="distracted",
            field=models.BooleanField(
                default=False, help_text="waiting, with the page out of sight"
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="since",
            field=models.PositiveIntegerField(
                default=0, help_text="the version at which they sat down"
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="stalls",
            field=models.PositiveSmallIntegerField(
                default=0, help_text="covered while they were there"
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="timeouts",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="match",
            name="ending",
            field=models.CharField(
                blank=True,
                choices=[
                    ("points", "Points"),
                    ("four_of_a_kind", "Four Of A Kind"),
                    ("four_caidas", "Four Caidas"),
                    ("resignation", "Resignation"),
                    ("time", "Time"),
                    ("abandoned", "Abandoned"),
                    ("called_off", "Called Off"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="resigned",
            field=models.PositiveSmallIntegerField(help_text="the seat that gave it up", null=True),
        ),
        migrations.AlterField(
            model_name="seat",
            name="gave_up",
            field=models.BooleanField(default=False, help_text="left for good, which is a loss"),
        ),
        migrations.CreateModel(
            name="Onlooker",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=24)),
                (
                    "since",
                    models.PositiveIntegerField(
                        help_text="the version from which they hear the chat"
                    ),
                ),
                (
                    "asks",
                    models.PositiveSmallIntegerField(
                        help_text="the seat that they ask for", null=True
                    ),
                ),
                ("refusals", models.PositiveSmallIntegerField(default=0)),
                (
                    "seat",
                    models.PositiveSmallIntegerField(
                        help_text="the one whose cards they saw", null=True
                    ),
                ),
                ("holds", models.BooleanField(default=False, help_text="they play that seat now")),
                ("removed", models.BooleanField(default=False)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="onlookers",
                        to="tables.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="onlookings",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("match", "player"), name="one_onlooker")
                ],
            },
        ),
    ]
