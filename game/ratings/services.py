"""Updates ratings in the transaction that ends a match, and so exactly once."""

from django.utils import timezone

from game.rules import side_of
from game.tables.kinds import KINDS
from game.tables.models import Match
from game.tables.participants import Occupant
from game.tables.table import Table

from .models import Rating, RatingChange
from .scale import SCALES, Skill


def is_rated(table: Table) -> bool:
    """A match among strangers is rated only once everyone has played a card."""
    kind = KINDS[table.kind]
    has_begun = not kind.strangers or table.ply >= len(table.occupants)
    return kind.rated and table.winner is not None and has_begun


def update_ratings(match: Match, table: Table) -> None:
    if not is_rated(table):
        return
    scale, people = SCALES[match.size], [occupant.player for occupant in table.occupants]
    locked = Rating.objects.filter(player__in=people, seats=match.size).select_for_update()
    rows = {row.player_id: row for row in locked.order_by("pk")}
    for player, row in rows.items():
        if row.played_at is None:
            row.rating = Rating.objects.for_player(player)[match.size].rating

    def get_skill(occupant: Occupant) -> Skill:
        if occupant.level:
            return scale.level_skill(occupant.level)
        return rows[occupant.player].skill if occupant.player in rows else scale.newcomer

    sides = [[get_skill(occupant) for occupant in table.occupants[side::2]] for side in (0, 1)]
    for seat, occupant in enumerate(table.occupants):
        if occupant.player not in rows:
            continue
        row, side = rows[occupant.player], side_of(seat)
        ours, theirs, before = sides[side], sides[1 - side], row.rating
        if (won := _outcome(table, seat)) is not None:
            after = scale.after(ours, theirs)[0] if won else scale.after(theirs, ours)[1]
            row.rating, row.deviation = after[seat // 2]
            row.matches += 1
            row.against_people += any(not rival.level for rival in table.occupants[1 - side :: 2])
        row.played_at = timezone.now()
        row.save(update_fields=["rating", "deviation", "matches", "against_people", "played_at"])
        RatingChange.objects.create(
            rating=row, match=match, seat=seat, before=before, after=row.rating, won=won
        )


def _outcome(table: Table, seat: int) -> bool | None:
    """Whoever left loses, however it ends. Their partner can still win, but does not lose."""
    size = len(table.occupants)
    gone = {n for n in range(size) if table.occupants[n].left or table.resigned == n}
    if table.occupants[seat].left:
        return False
    if table.winner == side_of(seat):
        return True
    return None if size == 4 and (seat + 2) % size in gone and seat not in gone else False
