from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_store_finished_tables")]

    operations = [
        migrations.AddField("Tournament", "latecomers", models.JSONField(default=list)),
        migrations.AddField("Tournament", "tie_decisions", models.JSONField(default=list)),
        migrations.AddField("Tournament", "round_chicas", models.JSONField(default=dict)),
        migrations.AddField("Entrant", "player_erased", models.BooleanField(default=False)),
        migrations.AddField("TournamentEvent", "details", models.JSONField(default=dict)),
        migrations.AlterField(
            "TournamentEvent", "what", models.CharField(help_text="an EventType", max_length=20)
        ),
    ]
