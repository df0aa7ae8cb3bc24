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
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seats", models.PositiveSmallIntegerField()),
                ("rating", models.FloatField()),
                ("deviation", models.FloatField()),
                ("matches", models.PositiveIntegerField(default=0)),
                ("against_people", models.PositiveIntegerField(default=0)),
                ("played_at", models.DateTimeField(null=True)),
                (
                    "listed",
                    models.BooleanField(
                        default=False, help_text="they chose to be on the leaderboard"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ratings",
                        to="players.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("before", models.FloatField()),
                ("after", models.FloatField()),
                (
                    "won",
                    models.BooleanField(
                        help_text="neither, if a partner left and the side lost", null=True
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rating_changes",
                        to="tables.match",
                    ),
                ),
                (
                    "rating",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="ratings.rating",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(
                condition=models.Q(("listed", True)),
                fields=["seats", "-rating"],
                name="rating_board",
            ),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.UniqueConstraint(fields=("player", "seats"), name="one_rating"),
        ),
        migrations.AddConstraint(
            model_name="change",
            constraint=models.UniqueConstraint(fields=("rating", "match"), name="rated_once"),
        ),
    ]
