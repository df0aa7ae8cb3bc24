"""Merges, exports and erases a player's uploads, and exports the accuracy of their matches."""

from typing import Any
from uuid import UUID

from game.players.player_data import PlayerDataHandler

from .models import Review, Upload


class UploadDataHandler(PlayerDataHandler):
    pointers = [(Upload, "player")]

    def merge(self, old: UUID, new: UUID) -> None:
        Upload.objects.filter(player=old).update(player=new)

    def export(self, player: UUID, document: dict[str, Any]) -> None:
        uploads = Upload.objects.filter(player=player)
        document["uploads"] = [u.document | {"uploaded": u.day.isoformat()} for u in uploads]
        reviews = Review.objects.filter(match__seats__player=player)
        accuracies = dict(reviews.values_list("match__code", "accuracies"))
        document["matches"] = (
            _with_accuracy(match, accuracies.get(match["code"])) for match in document["matches"]
        )

    def erase(self, player: UUID) -> bool:
        Upload.objects.filter(player=player).delete()
        return True


def _with_accuracy(match: dict[str, Any], by_seat: list[float | None] | None) -> dict[str, Any]:
    if "record" not in match:
        return match
    figure = by_seat[match["seat"]] if by_seat else None
    return match | {"accuracy": None if figure is None else round(figure)}
