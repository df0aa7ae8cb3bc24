from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tables", "0005_consent_and_onlookers")]

    operations = [migrations.RenameField("presence", "guest", "player_id")]
