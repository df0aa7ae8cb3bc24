from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def keep_shown_names(apps: Any, editor: Any) -> None:
    """Each place goes on showing the name that it showed, and no other place gets it."""

    def rows(app: str, model: str) -> Any:
        return apps.get_model(app, model).objects.using(editor.connection.alias)

    name = Subquery(rows("players", "Player").filter(id=OuterRef("player")).values("name"))
    rows("daily", "Profile").filter(listed=True).update(name=name)
    rows("daily", "Member").update(name=name)
    # A merge used to leave the spare attempt with the kind of one that counts.
    spare = rows("daily", "Attempt").filter(counted=False).values("match")
    rows("tables", "Match").filter(kind="daily", id__in=spare).update(kind="practice")


class Migration(migrations.Migration):
    dependencies = [("daily", "0002_names_where_given"), ("players", "0004_keep_own_names")]
    operations = [migrations.RunPython(keep_shown_names, migrations.RunPython.noop)]
