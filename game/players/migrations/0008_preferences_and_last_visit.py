import uuid

import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("players", "0007_move_account_and_notice")]

    operations = [
        migrations.RenameField("player", "kept", "preferences"),
        migrations.AlterField(
            "player",
            "preferences",
            models.JSONField(default=dict, help_text="settings, language and lessons"),
        ),
        migrations.AddField(
            "player", "seen_on", models.DateField(default=django.utils.timezone.localdate)
        ),
        migrations.AddField(
            "player", "nonce", models.UUIDField(default=uuid.uuid4, editable=False)
        ),
    ]
