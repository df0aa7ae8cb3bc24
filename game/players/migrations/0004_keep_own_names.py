from typing import Any

from django.db import migrations
from django.db.models import F


def keep_own_names(apps: Any, editor: Any) -> None:
    players = apps.get_model("players", "Player").objects.using(editor.connection.alias)
    players.update(own_name=F("name"))


class Migration(migrations.Migration):
    dependencies = [("players", "0003_accounts_and_devices")]
    operations = [migrations.RunPython(keep_own_names, migrations.RunPython.noop)]
