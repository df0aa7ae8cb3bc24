from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("ratings", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterModelTable("change", "ratings_change"),
                migrations.RenameModel("Change", "RatingChange"),
            ]
        )
    ]
