"""The `accounts` and `notifications` apps take these models over, with their tables."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("players", "0006_blocks_and_bars")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel("Account"), migrations.DeleteModel("Notice")]
        )
    ]
