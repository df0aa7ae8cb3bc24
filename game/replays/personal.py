"""What replays keep about one player, to hand over. It is all deleted with the Player."""

from typing import Any
from uuid import UUID

from .models import Upload


def export(player: UUID) -> list[dict[str, Any]]:
    uploads = Upload.objects.filter(player=player)
    return [upload.document | {"uploaded": upload.day.isoformat()} for upload in uploads]
