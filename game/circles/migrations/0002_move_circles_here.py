"""Moves the circle models here from `daily`, and renames two models. No table changes."""

from typing import Any

import django.db.models.deletion
from django.db import migrations, models

import game.circles.models

CASCADE, SET_NULL = django.db.models.deletion.CASCADE, django.db.models.deletion.SET_NULL


def move_content_types(apps: Any, editor: Any) -> None:
    """Staff users keep their permissions, and the admin its history."""
    types = apps.get_model("contenttypes", "ContentType").objects.using(editor.connection.alias)
    moved = types.filter(app_label="daily", model__in=["circle", "formerlink", "member"])
    moved.update(app_label="family")


def auto_id() -> tuple[str, Any]:
    return "id", models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


class Migration(migrations.Migration):
    dependencies = [("family", "0001_initial"), ("contenttypes", "0002_remove_content_type_name")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    "Circle",
                    [
                        auto_id(),
                        (
                            "code",
                            models.CharField(
                                default=game.circles.models.new_circle_code,
                                max_length=14,
                                unique=True,
                            ),
                        ),
                        ("name", models.CharField(max_length=40)),
                        (
                            "language",
                            models.CharField(
                                blank=True, help_text="of its link's preview", max_length=8
                            ),
                        ),
                        (
                            "maker",
                            models.ForeignKey(
                                "players.player", SET_NULL, null=True, related_name="circles_made"
                            ),
                        ),
                        ("created_at", models.DateTimeField(auto_now_add=True)),
                    ],
                    options={"db_table": "daily_circle"},
                ),
                migrations.CreateModel(
                    "FormerLink",
                    [
                        (
                            "code",
                            models.CharField(max_length=14, primary_key=True, serialize=False),
                        ),
                        (
                            "circle",
                            models.ForeignKey(
                                "family.circle", CASCADE, related_name="former_links"
                            ),
                        ),
                    ],
                    options={"db_table": "daily_formerlink"},
                ),
                migrations.CreateModel(
                    "Member",
                    [
                        auto_id(),
                        (
                            "circle",
                            models.ForeignKey(
                                "family.circle", CASCADE, db_index=False, related_name="members"
                            ),
                        ),
                        (
                            "player",
                            models.ForeignKey(
                                "players.player", CASCADE, related_name="memberships"
                            ),
                        ),
                        (
                            "name",
                            models.CharField(blank=True, help_text="in this circle", max_length=24),
                        ),
                        (
                            "removed",
                            models.BooleanField(
                                default=False, help_text="the present link no longer admits them"
                            ),
                        ),
                        ("joined_at", models.DateTimeField(auto_now_add=True)),
                    ],
                    options={
                        "db_table": "daily_member",
                        "constraints": [
                            models.UniqueConstraint(
                                fields=("circle", "player"), name="one_membership"
                            )
                        ],
                    },
                ),
                migrations.AlterField(
                    "custom",
                    "circle",
                    models.OneToOneField(
                        "family.circle",
                        CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                    ),
                ),
                migrations.AlterField(
                    "sitting",
                    "circle",
                    models.ForeignKey("family.circle", CASCADE, related_name="matches"),
                ),
                migrations.AlterField(
                    "sitting",
                    "match",
                    models.OneToOneField(
                        "tables.match",
                        CASCADE,
                        primary_key=True,
                        related_name="circle_match",
                        serialize=False,
                    ),
                ),
                migrations.AlterModelTable("custom", "family_custom"),
                migrations.AlterModelTable("sitting", "family_sitting"),
                migrations.RenameModel("Custom", "CircleSettings"),
                migrations.RenameModel("Sitting", "CircleMatch"),
            ]
        ),
        migrations.RunPython(move_content_types),
    ]
