import django.db.models.deletion
from django.db import migrations, models

CASCADE = django.db.models.deletion.CASCADE


class Migration(migrations.Migration):
    dependencies = [("tables", "0006_presence_player_id")]

    operations = [
        migrations.CreateModel(
            "Challenge",
            [
                (
                    "match",
                    models.OneToOneField(
                        "tables.match",
                        CASCADE,
                        primary_key=True,
                        related_name="challenge",
                        serialize=False,
                    ),
                ),
                ("recipient", models.ForeignKey("players.player", CASCADE, related_name="+")),
            ],
        ),
    ]
