"""Stores the tables that ended under the tie-breaks of release 1.2, so that their order stays.

The rules of 1.2 are copied here on purpose: this must not depend on code that can change.
"""

from collections import Counter
from itertools import combinations, pairwise
from typing import Any

from django.db import migrations, models

CRITERIA = ["withdrawal", "wins", "between_them", "difference", "scored", "lot"]


def get_groups(tournament: Any) -> Any:
    order = tournament.order
    if tournament.format == "round_robin":
        return [order]
    if tournament.format == "knockout" or len(order) == 2:
        return []
    groups: list[list[int]] = [[] for _ in range(1 if len(order) == 5 else -(-len(order) // 4))]
    for position, entrant in enumerate(order):
        lap, step = divmod(position, len(groups))
        groups[-1 - step if lap % 2 else step].append(entrant)
    return sorted(groups, key=len, reverse=True)


def get_game(pair: tuple[int, int], results: Any, withdrawn: list[int]) -> Any:
    """The winner and each entrant's points, or None if the game is still open."""
    if result := results.get(frozenset(pair)):
        outcome = result["outcome"]
        scores = [list(chica["scores"]) for chica in outcome["chicas"]] or [[0, 0]]
        if outcome["way"] != "played":
            scores[-1][outcome["winner"]] = 40
        totals = map(sum, zip(*scores, strict=True))
        points = dict(zip(result["entrants"], totals, strict=True))
        return result["entrants"][outcome["winner"]], points
    for loser in withdrawn:
        if loser in pair:
            winner = sum(pair) - loser
            return winner, {winner: 40, loser: 0}
    return None


def get_final_table(tournament: Any, members: list[int], results: Any) -> Any:
    withdrawn = [entrant for entrant, _keeps_place in tournament.withdrawals]
    last = {entrant for entrant, keeps_place in tournament.withdrawals if not keeps_place}
    games = [get_game(pair, results, withdrawn) for pair in combinations(members, 2)]
    if None in games:
        return None
    wins, scored, conceded, between = (Counter[int]() for _ in range(4))
    for winner, points in games:
        wins[winner] += 1
        for entrant in points:
            scored[entrant] += points[entrant]
            conceded[entrant] += sum(points.values()) - points[entrant]
    level = {entrant: (entrant not in last, wins[entrant]) for entrant in members}
    for winner, (first, second) in games:
        between[winner] += level[first] == level[second]
    merit = {
        n: (*level[n], between[n], scored[n] - conceded[n], scored[n], -tournament.lot.index(n))
        for n in members
    }
    order = sorted(members, key=merit.__getitem__, reverse=True)
    reasons = [
        next(
            name for name, a, b in zip(CRITERIA, merit[upper], merit[lower], strict=True) if a != b
        )
        for upper, lower in pairwise(order)
    ]
    return [
        {
            "entrant": entrant,
            "played": len(members) - 1,
            "wins": wins[entrant],
            "scored": scored[entrant],
            "conceded": conceded[entrant],
            "ahead_by": reason,
        }
        for entrant, reason in zip(order, [*reasons, None], strict=True)
    ]


def store_finished_tables(apps: Any, schema_editor: Any) -> None:
    tournaments = apps.get_model("tournaments", "Tournament").objects
    for tournament in tournaments.using(schema_editor.connection.alias).all():
        groups = get_groups(tournament) if tournament.order else []
        group_games = sum(len(members) * (len(members) - 1) // 2 for members in groups)
        rows = tournament.results.filter(game__lte=group_games).values_list("result", flat=True)
        results = {frozenset(result["entrants"]): result for result in rows}
        tables = (get_final_table(tournament, members, results) for members in groups)
        tournament.stored_tables = {str(n): table for n, table in enumerate(tables) if table}
        # A finished group's qualifiers are already in the bracket, and may have played there.
        tournament.ranks_qualifiers = not tournament.stored_tables
        tournament.save(update_fields=["stored_tables", "ranks_qualifiers"])


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_move_sheet_and_rename_models")]

    operations = [
        migrations.AddField("Tournament", "stored_tables", models.JSONField(default=dict)),
        migrations.AddField("Tournament", "ranks_qualifiers", models.BooleanField(default=True)),
        migrations.RunPython(store_finished_tables, migrations.RunPython.noop),
    ]
