import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("daily", "0004_former_links"),
        ("tables", "0005_consent_and_onlookers"),
    ]

    operations = [
        migrations.CreateModel(
            name="Custom",
            fields=[
                (
                    "circle",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="custom",
                        serialize=False,
                        to="daily.circle",
                    ),
                ),
                ("rules", models.JSONField(default=dict)),
                ("size", models.PositiveSmallIntegerField(default=4)),
                ("clock", models.PositiveSmallIntegerField(default=0)),
                ("weekday", models.PositiveSmallIntegerField(help_text="Monday is 0", null=True)),
                ("time", models.TimeField(help_text="on the wall clocks of the zone", null=True)),
                ("zone", models.CharField(default="America/Guayaquil", max_length=64)),
                ("revision", models.PositiveIntegerField(default=0, help_text="for calendars")),
            ],
        ),
        migrations.CreateModel(
            name="Sitting",
            fields=[
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="sitting",
                        serialize=False,
                        to="tables.match",
                    ),
                ),
                (
                    "zapateros",
                    models.JSONField(default=list, help_text="the side of each, when it has ended"),
                ),
                (
                    "circle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sittings",
                        to="daily.circle",
                    ),
                ),
            ],
        ),
    ]
