"""The circles app has taken these models over, with their tables. Two others get new names."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("daily", "0004_former_links"), ("family", "0002_move_circles_here")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.DeleteModel("FormerLink"),
                migrations.DeleteModel("Member"),
                migrations.DeleteModel("Circle"),
                migrations.AlterModelTable("tally", "daily_tally"),
                migrations.AlterModelTable("profile", "daily_profile"),
                migrations.RenameModel("Tally", "MarginCount"),
                migrations.RenameModel("Profile", "WorldListChoice"),
            ]
        )
    ]
