"""Suggests a bot level from the player's latest results against bots."""

from dataclasses import dataclass
from uuid import UUID

from game.bots.levels import LEVELS
from game.tables.kinds import get_kind_keys
from game.tables.models import Match, Seat, Status

FIRST_LEVEL = 2
RECENT_MATCHES = 4
STREAK = 3


@dataclass(frozen=True, slots=True)
class LevelSuggestion:
    """`suggested` differs from `level` after three wins or losses in the last four matches."""

    level: int = FIRST_LEVEL
    suggested: int = FIRST_LEVEL
    seats: int = 2


def suggest_level(player_id: UUID) -> LevelSuggestion:
    kinds = get_kind_keys(lambda kind: kind.picks_level)
    # In a match against bots the player has seat 0, so seat 1 is a rival.
    own = Seat.objects.filter(player=player_id, match__kind__in=kinds)
    finished = own.filter(finished_at__isnull=False).order_by("-finished_at").values("match")[:12]
    going = own.filter(finished_at=None).order_by().values("match")
    recent = Match.objects.filter(pk__in=finished).values("pk").union(going)
    rivals = Seat.objects.filter(number=1, match__in=recent)
    latest = list(rivals.select_related("match").defer("match__snapshot").order_by("-match")[:12])
    if not latest or (level := latest[0].level) is None:
        return LevelSuggestion()
    matches = [s.match for s in latest if s.level == level and s.match.status == Status.FINISHED]
    wins = sum(match.winner == 0 and not match.assisted for match in matches[:RECENT_MATCHES])
    losses = sum(match.winner == 1 for match in matches[:RECENT_MATCHES])
    suggested = level + (wins >= STREAK) - (losses >= STREAK)
    return LevelSuggestion(level, suggested if suggested in LEVELS else level, latest[0].match.size)
