"""Fills a database with copies of its one finished match, from inside `cuarenta shell`."""

from django.db import connection, transaction

from game.players.models import Player
from game.tables.models import LoggedMove, Match, Seat, Status

FIRST = 1_000_000


def store_copies(count):
    """Each copy has its own code, seats, players and whole log."""
    original = Match.objects.get(status=Status.FINISHED)
    guest = "substr('00000000000000000000000000000000' || {0}, length('' || {0}) + 1)"
    guest = f"CAST({guest} AS uuid)" if connection.vendor == "postgresql" else guest
    seated = guest.format("(n * 4 + number)")
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # Checking millions of foreign keys one by one would take minutes.
            cursor.execute("SET LOCAL session_replication_role = replica")

        def insert(model, rows, **changed):
            columns = {f.column: f'"{f.column}"' for f in model._meta.concrete_fields}
            columns = {name: value for name, value in (columns | changed).items() if value}
            cursor.execute(
                f"WITH RECURSIVE copies(n) AS (SELECT {FIRST} UNION ALL "
                f"SELECT n + 1 FROM copies WHERE n < {FIRST + count - 1}), "
                f"original AS MATERIALIZED ({rows} = {original.pk}) "
                f"INSERT INTO {model._meta.db_table} ({', '.join(columns)}) "
                f"SELECT {', '.join(columns.values())} FROM copies CROSS JOIN original"
            )

        players = (
            "SELECT player.*, number FROM players_player AS player "
            "JOIN tables_seat ON player_id = player.id WHERE match_id"
        )
        insert(Match, "SELECT * FROM tables_match WHERE id", id="n", code="'00' || n")
        insert(Player, players, id=seated)
        of_match = {"id": None, "match_id": "n"}
        insert(Seat, "SELECT * FROM tables_seat WHERE match_id", **of_match, player_id=seated)
        insert(LoggedMove, "SELECT * FROM tables_loggedmove WHERE match_id", **of_match)
    if connection.vendor == "postgresql":
        # As autovacuum and the checkpointer would have done long since.
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
            cursor.execute("CHECKPOINT")
    print(LoggedMove.objects.count())
