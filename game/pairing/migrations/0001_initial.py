import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("players", "0006_blocks_and_bars"),
        ("tables", "0005_consent_and_onlookers"),
    ]

    operations = [
        migrations.CreateModel(
            name="Seek",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="seek",
                        serialize=False,
                        to="players.player",
                    ),
                ),
                (
                    "name",
                    models.CharField(blank=True, help_text="given for strangers", max_length=24),
                ),
                ("seats", models.PositiveSmallIntegerField()),
                ("rated", models.BooleanField()),
                ("rating", models.FloatField()),
                (
                    "party",
                    models.CharField(
                        blank=True, db_index=True, help_text="shared by a pair", max_length=12
                    ),
                ),
                (
                    "with_bots",
                    models.BooleanField(default=False, help_text="they agree to bots in the gaps"),
                ),
                ("since", models.DateTimeField(help_text="later than now for a repeated leaver")),
                ("alive_until", models.DateTimeField(db_index=True)),
                (
                    "looking_until",
                    models.DateTimeField(help_text="the waiting page is in sight until then"),
                ),
                ("call", models.UUIDField(null=True)),
                ("called_until", models.DateTimeField(null=True)),
                (
                    "match",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tables.match",
                    ),
                ),
            ],
        ),
    ]
