"""Translated texts for formats, rounds, results and tie-breaks."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import zip_longest
from string import ascii_uppercase

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from game.rules import Chica, Ending
from game.words.names import isolate_bidi

from .competition.fixtures import Fixture, Format, Plan, Slot, SlotType, Stage
from .competition.ledger import Game
from .competition.outcomes import LedgerResult, Outcome, OutcomeType
from .competition.standings import Criterion, TieBreak
from .models import UNPLAYED_LIFETIME, Organiser, Tournament
from .overview import EntrantInfo, Overview

FORMATS = {
    Format.KNOCKOUT: (
        gettext_lazy("Knockout"),
        gettext_lazy("Whoever loses is out. The quickest."),
    ),
    Format.ROUND_ROBIN: (
        gettext_lazy("Round robin"),
        gettext_lazy("Everyone plays everyone once. Best for up to eight."),
    ),
    Format.GROUPS: (
        gettext_lazy("Groups"),
        gettext_lazy("Groups of three or four, and the top two of each go on to a knockout."),
    ),
}
#: Why a row is above the next one.
AHEAD_BY = {
    Criterion.WINS_BETWEEN: gettext_lazy("ahead on the games between those tied"),
    Criterion.DIFFERENCE_BETWEEN: gettext_lazy("ahead on points difference between those tied"),
    Criterion.SCORED_BETWEEN: gettext_lazy("ahead on points scored between those tied"),
    Criterion.DIFFERENCE: gettext_lazy("ahead on points difference"),
    Criterion.SCORED: gettext_lazy("ahead on points scored"),
    Criterion.PLAY_OFF: gettext_lazy("ahead by play-off"),
    Criterion.DECISION: gettext_lazy("ahead by the organiser’s decision"),
    Criterion.LOT: gettext_lazy("ahead by lot"),
}
TIE_BREAKS = {
    Criterion.WINS_BETWEEN: gettext_lazy("Wins between them"),
    Criterion.DIFFERENCE_BETWEEN: gettext_lazy("Points difference between them"),
    Criterion.SCORED_BETWEEN: gettext_lazy("Points scored between them"),
    Criterion.DIFFERENCE: gettext_lazy("Points difference in all games"),
    Criterion.SCORED: gettext_lazy("Points scored in all games"),
    Criterion.PLAY_OFF: gettext_lazy("By play-off"),
    Criterion.DECISION: gettext_lazy("By the organiser’s decision"),
    Criterion.LOT: gettext_lazy("By lot"),
}
OUTRIGHT = {
    Ending.FOUR_OF_A_KIND: gettext_lazy("four of a kind"),
    Ending.FOUR_CAIDAS: gettext_lazy("four caídas running"),
}
OUTCOME_TYPES = {
    OutcomeType.RESIGNED: gettext_lazy("by resignation"),
    OutcomeType.WALKOVER: gettext_lazy("by walkover"),
    OutcomeType.WITHDRAWN: gettext_lazy("by withdrawal"),
    OutcomeType.BOTH_ABSENT: gettext_lazy("both absent"),
    OutcomeType.UNOPPOSED: gettext_lazy("no rival"),
}


def describe_size(plan: Plan) -> str:
    games, groups = len(plan.fixtures), len(plan.groups) if plan.bracket else 0
    parts = [
        (groups, ngettext("%(count)s group", "%(count)s groups", groups)),
        (games, ngettext("%(count)s game", "%(count)s games", games)),
        (plan.rounds, ngettext("%(count)s round", "%(count)s rounds", plan.rounds)),
        (len(plan.byes), ngettext("%(count)s bye", "%(count)s byes", len(plan.byes))),
    ]
    texts = (text % {"count": count} for count, text in parts if count)
    return " · ".join(each.replace(" ", "\u00a0", 1) for each in texts)


def describe_count(count: int, pairs: bool) -> str:
    if pairs:
        return ngettext("%(count)s pair", "%(count)s pairs", count) % {"count": count}
    return ngettext("%(count)s player", "%(count)s players", count) % {"count": count}


def entrant_status(overview: Overview, entrant: EntrantInfo) -> str:
    if entrant.lineup.alone:
        return _("partner to be drawn")
    if overview.ledger and overview.ledger.has_withdrawn(entrant.number):
        return _("withdrawn")
    counts = {"taken": sum(map(bool, entrant.players)), "places": len(entrant.players)}
    return _("%(taken)s of %(places)s joined by phone") % counts if counts["taken"] else ""


def organiser_names(tournament: Tournament) -> dict[Organiser, str]:
    """In the order in which they joined. A player need not have a name."""
    organisers = tournament.organisers.select_related("player").order_by("pk")
    return {
        each: each.player.name or _("Organiser %(number)s") % {"number": number}
        for number, each in enumerate(organisers, 1)
    }


def describe_expiry() -> str:
    text = _(
        "A tournament in which nothing is played is deleted after %(days)s days without a change."
    )
    return text % {"days": UNPLAYED_LIFETIME.days}


def group_name(group: int) -> str:
    lap, step = divmod(group, len(ascii_uppercase))
    return _("Group %(letter)s") % {"letter": ascii_uppercase[step] * (lap + 1)}


def round_name(plan: Plan, round: int) -> str:
    return round_key_name(
        f"table-{round}" if round <= plan.table_rounds else f"knockout-{plan.rounds - round}"
    )


def round_key_name(key: str) -> str:
    stage, _dash, number = key.partition("-")
    if stage == Stage.TABLE:
        return _("Round %(number)s") % {"number": number}
    if stage == Stage.THIRD_PLACE:
        return _("Third place")
    left = 2 ** (int(number or 0) + 1)
    names = {2: _("Final"), 4: _("Semi-finals"), 8: _("Quarter-finals"), 16: _("Round of 16")}
    return names.get(left) or _("Round of %(count)s") % {"count": left}


def describe_round_length(key: str, chicas: int) -> str:
    return f"{round_key_name(key)}: {describe_length(chicas)}."


def stage_name(plan: Plan, fixture: Fixture) -> str:
    name = round_key_name(plan.round_key(fixture))
    return (
        name
        if fixture.group is None or not plan.bracket
        else f"{group_name(fixture.group)} · {name}"
    )


def slot_name(slot: Slot) -> str:
    """Stands in for an entrant who is not known yet."""
    if slot.type == SlotType.SEED:
        return _("A runner-up") if slot.rank else _("A group’s winner")
    if slot.type == SlotType.GROUP:
        text = _("2nd of %(group)s") if slot.rank else _("1st of %(group)s")
        return text % {"group": group_name(slot.which)}
    won = slot.type == SlotType.WINNER
    text = _("Winner of game %(number)s") if won else _("Loser of game %(number)s")
    return text % {"number": slot.which}


def side_names(overview: Overview, game: Game) -> list[str]:
    return [
        overview.name(entrant) if entrant else _("Nobody") if vacant else slot_name(slot)
        for entrant, vacant, slot in zip(
            game.entrants, game.vacant, game.fixture.slots, strict=True
        )
    ]


def list_names(overview: Overview, entrants: Iterable[int]) -> str:
    return ", ".join(isolate_bidi(overview.name(entrant)) for entrant in entrants)


def format_number(value: int | Fraction, signed: bool = False) -> str:
    text = number_format(float(value), 2) if value.denominator > 1 else str(value)
    return f"+{text}" if signed and value > 0 else text.replace("-", "−")


def describe_tie_break(overview: Overview, tie: TieBreak) -> str:
    signed = tie.criterion in (Criterion.DIFFERENCE_BETWEEN, Criterion.DIFFERENCE)
    # Brackets keep a plain number apart from a name that ends in one.
    pattern = "\u00a0{}" if signed else "\u00a0({})"
    values = [pattern.format(format_number(value, signed)) for value in tie.values]
    names = (isolate_bidi(overview.name(entrant)) for entrant in tie.entrants)
    compared = (name + value for name, value in zip_longest(names, values, fillvalue=""))
    return f"{TIE_BREAKS[tie.criterion]}: {', '.join(compared)}."


def describe_future_rival(overview: Overview, slot: Slot) -> str:
    """Completes "You play ..." when the rival is not known yet."""
    if slot.type == SlotType.GROUP:
        text = _("the runner-up of %(group)s") if slot.rank else _("the winner of %(group)s")
        return text % {"group": group_name(slot.which)}
    game, won = overview.game(slot.which), slot.type == SlotType.WINNER
    text = _("the winner of game %(number)s") if won else _("the loser of game %(number)s")
    between = (
        " ({} – {})".format(*map(isolate_bidi, side_names(overview, game))) if game.pair else ""
    )
    return text % {"number": game.number} + between


def describe_missing_players(overview: Overview, game: Game) -> str:
    """Says who must still join before the game can be played online. Empty if nobody."""
    sides = [overview.entrants[each] for each in game.pair or () if each in overview.entrants]
    missing = [
        isolate_bidi(name or overview.name(side.number))
        for side in sides
        for name, player in zip(side.lineup.players, side.players, strict=True)
        if player is None
    ]
    text = _("To play online, everyone must first open their private link. Missing: %(names)s.")
    return text % {"names": ", ".join(dict.fromkeys(missing))} if missing else ""


def describe_length(chicas: int) -> str:
    return ngettext("%(count)s chica to win", "%(count)s chicas to win", chicas) % {"count": chicas}


def game_name(overview: Overview, game: Game) -> str:
    first, second = map(isolate_bidi, side_names(overview, game))
    text = _("Game %(number)s: %(first)s against %(second)s")
    return text % {"number": game.number, "first": first, "second": second}


def format_score(outcome: Outcome, first_side: int = 0) -> str:

    def format_chica(chica: Chica) -> str:
        score = f"{chica.scores[first_side]}–{chica.scores[1 - first_side]}"
        return f"{score} ({OUTRIGHT[chica.ending]})" if chica.ending in OUTRIGHT else score

    way = [str(OUTCOME_TYPES[outcome.way])] if outcome.way in OUTCOME_TYPES else []
    return ", ".join([*map(format_chica, outcome.chicas), *way])


def bracket_figures(outcome: Outcome) -> tuple[str, str]:
    """What a bracket shows beside each name: the points of one chica, or the chicas of several."""
    if not outcome.chicas:
        return "✓" * (outcome.winner == 0), "✓" * (outcome.winner == 1)
    first, second = outcome.won if len(outcome.chicas) > 1 else outcome.chicas[0].scores
    return str(first), str(second)


def bracket_remark(outcome: Outcome) -> str:
    """The details that `bracket_figures` leaves out."""
    if outcome.way in OUTCOME_TYPES:
        return str(OUTCOME_TYPES[outcome.way])
    if len(outcome.chicas) > 1:
        return ", ".join("{}–{}".format(*chica.scores) for chica in outcome.chicas)
    return str(OUTRIGHT.get(outcome.chicas[0].ending, ""))


def result_sentence(overview: Overview, result: LedgerResult) -> str:
    side, names = result.outcome.winner, [isolate_bidi(overview.name(n)) for n in result.entrants]
    if side is None:
        text = _("Neither %(first)s nor %(second)s turned up, so both lose.")
        return text % {"first": names[0], "second": names[1]}
    return _("Win for %(winner)s over %(loser)s: %(score)s.") % {
        "winner": names[side],
        "loser": names[1 - side],
        "score": format_score(result.outcome, side),
    }


def outcome_sentence(overview: Overview, game: Game, outcome: Outcome) -> str:
    if game.pair:
        return result_sentence(overview, LedgerResult(game.pair, outcome))
    if game.winner is None:
        return _("Nobody is left to play this game.")
    return _("Win for %(name)s, who has no rival.") % {
        "name": isolate_bidi(overview.name(game.winner))
    }
