import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("family", "0002_move_circles_here"), ("daily", "0005_move_circles_out")]

    operations = [
        migrations.AddField(
            "circle",
            "origin",
            models.OneToOneField(
                "tables.match",
                django.db.models.deletion.SET_NULL,
                editable=False,
                null=True,
                related_name="kept_as",
            ),
        )
    ]
