"""The four statements of a move, in plain SQL: the ORM took longer to build than to run them."""

from collections.abc import Collection

from django.db import connections

from ..models import Match, Seat


def locked_match(code: str) -> Match | None:
    # SQLite has no row locks, and locks the whole database when the transaction begins.
    lock = " FOR UPDATE" if connections["default"].features.has_select_for_update else ""
    found = list(Match.objects.raw(f"SELECT * FROM tables_match WHERE code = %s{lock}", [code]))
    return found[0] if found else None


def seats_of(match: Match) -> list[Seat]:
    query = "SELECT * FROM tables_seat WHERE match_id = %s ORDER BY number"
    return list(Seat.objects.raw(query, [match.pk]))


def log_move(match: Match, text: str, by_bot: bool) -> None:
    with connections["default"].cursor() as cursor:
        cursor.execute(
            "INSERT INTO tables_loggedmove (match_id, ply, text, by_bot) VALUES (%s, %s, %s, %s)",
            [match.pk, match.ply, text, by_bot],
        )


def update(match: Match, names: Collection[str]) -> None:
    """As ``match.save(update_fields=names)``."""
    connection, fields = connections["default"], [f for f in Match._meta.fields if f.name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    values = [field.get_db_prep_save(field.pre_save(match, False), connection) for field in fields]
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE tables_match SET {changes} WHERE id = %s", [*values, match.pk])
