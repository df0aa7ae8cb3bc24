from typing import Any

from django.db import migrations


def create_from_notices(apps: Any, editor: Any) -> None:
    """Until now, only a challenge's notice said whom it was for."""

    def rows(app: str, model: str) -> Any:
        return apps.get_model(app, model).objects.using(editor.connection.alias)

    recipients = rows("players", "Player").values("id")
    for notice in rows("notifications", "Notice").filter(type="challenge", to__in=recipients):
        for match in rows("tables", "Match").filter(code=notice.topic.removeprefix("table:")):
            rows("lobby", "Challenge").get_or_create(
                match=match, defaults={"recipient_id": notice.to}
            )


class Migration(migrations.Migration):
    dependencies = [("lobby", "0001_initial"), ("notifications", "0002_notice_type")]

    operations = [migrations.RunPython(create_from_notices)]
