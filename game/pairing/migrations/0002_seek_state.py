from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("pairing", "0001_initial")]

    operations = [
        migrations.AddField("Seek", "partner_left", models.BooleanField(default=False)),
        migrations.AddField(
            "Seek",
            "stopped",
            models.BooleanField(default=False, help_text="the player knows that it has ended"),
        ),
    ]
