"""Sheet moves to `scorekeeper`, and three models get clearer names. No table changes."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.DeleteModel("Sheet"),
                migrations.RenameModel("Place", "EntrantPlace"),
                migrations.AlterModelTable("EntrantPlace", "tournaments_place"),
                migrations.RenameModel("Report", "ScoreReport"),
                migrations.AlterModelTable("ScoreReport", "tournaments_report"),
                migrations.RenameModel("Change", "TournamentEvent"),
                migrations.AlterModelTable("TournamentEvent", "tournaments_change"),
                migrations.AlterField(
                    "TournamentEvent",
                    "tournament",
                    models.ForeignKey("tournaments.tournament", models.CASCADE, "events"),
                ),
                migrations.AlterField(
                    "OnlineGame",
                    "tournament",
                    models.ForeignKey("tournaments.tournament", models.CASCADE, "online_games"),
                ),
            ]
        )
    ]
