import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("players", "0006_blocks_and_bars"),
    ]

    operations = [
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, help_text="as it was shown", max_length=24)),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("name", "An offensive name"),
                            ("stalling", "Stalling, or leaving"),
                            ("cheating", "Cheating"),
                            ("other", "Something else"),
                        ],
                        max_length=8,
                    ),
                ),
                ("text", models.CharField(blank=True, max_length=300)),
                ("place", models.CharField(help_text="the table or the profile", max_length=60)),
                (
                    "context",
                    models.TextField(blank=True, help_text="what the place showed at the time"),
                ),
                ("handled", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "about",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.player",
                    ),
                ),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="players.player",
                    ),
                ),
            ],
        ),
    ]
