from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.AddField(
            "Account",
            "hidden",
            models.BooleanField(default=False, help_text="an operator has hidden the username"),
        )
    ]
