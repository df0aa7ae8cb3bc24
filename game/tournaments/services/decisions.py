"""What an organiser can change after the draw: seeds, latecomers, ties, and a round's length."""

from collections.abc import Collection, Mapping, Sequence
from secrets import randbelow
from uuid import UUID

from django.utils.translation import gettext as _

from game.web.exceptions import Refusal
from game.words.names import isolate_bidi

from .. import labels
from ..competition.fixtures import Stage
from ..competition.standings import Criterion, TieDecision
from ..confirmations import Confirmed, require_confirmation
from ..lineups import Lineup
from ..models import EventType
from ..overview import Overview, get_plan
from .entrants import create_entrants
from .locking import confirm_overwrite, lock_tournament

MAX_GROUP_SIZE = 6


def get_movable_entrants(overview: Overview, begun_games: Collection[int]) -> list[int]:
    """Those whose games have not begun, in the order of the draw."""
    if not (ledger := overview.ledger):
        return []
    started = {entrant for number in begun_games for entrant in ledger.game(number).entrants}
    return [each for each in ledger.order if each not in started and not ledger.has_withdrawn(each)]


def reorder(
    code: str, player_id: UUID, moves: Mapping[int, int], seen: str, confirmed: Confirmed
) -> None:
    """`moves` gives the new position of some entrants. The others keep theirs."""
    with lock_tournament(code, player_id) as locked:
        locked.role.require_organiser()
        overview, before = locked.overview, locked.ledger.order
        by_position = {position: entrant for entrant, position in moves.items()}
        order = tuple(by_position.get(position, each) for position, each in enumerate(before))
        if sorted(order) != sorted(before):
            raise Refusal(_("The draw has changed since you opened this page. Look again."), 409)
        moved = [new for old, new in zip(before, order, strict=True) if old != new]
        if not moved:
            return
        movable = get_movable_entrants(overview, locked.begun_games())
        if fixed := [entrant for entrant in moved if entrant not in movable]:
            message = _("%(name)s cannot be moved: they have begun to play, or have withdrawn.")
            raise Refusal(message % {"name": isolate_bidi(overview.name(fixed[0]))}, 409)
        confirm_overwrite(confirmed, seen, before, [labels.list_names(overview, before)])
        seeds = [[entrant, order.index(entrant) + 1] for entrant in moved]
        locked.log(EventType.RESEEDED, details={"seeds": seeds})
        locked.save_ledger(locked.ledger.with_order(order), confirmed)


def get_latecomer_places(overview: Overview, begun_games: Collection[int]) -> dict[int, str]:
    """The groups or the byes that can take a latecomer, by index, each with its label."""
    ledger = overview.ledger
    if not ledger or ledger.is_over:
        return {}
    plan, begun = ledger.plan, [ledger.game(number).fixture for number in begun_games]
    if not plan.bracket:
        return {0: _("Into the round robin, against everyone")}
    if plan.groups:
        if any(fixture.stage != Stage.TABLE for fixture in begun):
            return {}
        groups = sorted(enumerate(plan.groups), key=lambda item: len(item[1]))
        text = _("Into %(group)s, which has %(count)s")
        return {
            index: text % {"group": labels.group_name(index), "count": len(members)}
            for index, members in groups
            if len(members) < MAX_GROUP_SIZE
        }
    places = {}
    # The lowest seed loses its bye first.
    for index, slot in sorted(plan.byes.items(), key=lambda item: item[1], reverse=True):
        resting = ledger.order[slot.which]
        games = ledger.games_for(resting)
        # If the entrant with the bye has withdrawn, later games may already depend on that.
        if not any(game.outcome or game.number in begun_games for game in games):
            text = _("Against %(name)s, who has a bye")
            places[index] = text % {"name": isolate_bidi(overview.name(resting))}
    return places


def add_latecomer(
    code: str, player_id: UUID, lineups: Sequence[Lineup], place: int | None, confirmed: Confirmed
) -> None:
    """Without a `place`, the organiser is asked to confirm the first one that is open."""
    with lock_tournament(code, player_id) as locked:
        locked.role.require_organiser()
        tournament, ledger = locked.tournament, locked.ledger
        places = get_latecomer_places(locked.overview, locked.begun_games())
        if not places:
            raise Refusal(_("No bye or group can take a latecomer now."), 409)
        if len(lineups) > 1:
            raise Refusal(_("Add latecomers one at a time."), field="entrants")
        if place is None:
            place = next(iter(places))
            message = _("The first game has begun. Add them as a latecomer?")
            subject = "latecomer", place
            require_confirmation(confirmed, subject, message, _("Yes, go ahead"), [places[place]])
        elif place not in places:
            raise Refusal(_("That place is no longer open. Choose another."), 409, field="place")
        [entrant] = create_entrants(locked, lineups)
        if lineups[0].alone:
            entrant.places.create(position=1)
        tournament.latecomers = [*tournament.latecomers, place]
        plan = get_plan(tournament, len(ledger.order) + 1)
        locked.log(EventType.LATECOMER, entrant=entrant.number)
        lot_position = randbelow(len(ledger.lot) + 1)
        locked.save_ledger(ledger.with_latecomer(entrant.number, plan, lot_position), confirmed)


def settle_tie(
    code: str, player_id: UUID, decision: TieDecision, seen: str, confirmed: Confirmed
) -> None:
    """Only for a tie that the results do not break."""
    with lock_tournament(code, player_id) as locked:
        locked.role.require_organiser()
        ledger = locked.ledger
        ties = (t for t in ledger.unbroken_ties if sorted(t.entrants) == sorted(decision.entrants))
        if (tie := next(ties, None)) is None:
            raise Refusal(_("Those entrants are no longer tied."), 409)
        if decision.criterion == Criterion.LOT:
            decision = decision._replace(entrants=tuple(sorted(tie.entrants, key=ledger.lot.index)))
        if decision == (tie.entrants, tie.criterion):
            return
        confirm_overwrite(confirmed, seen, tie, [labels.describe_tie_break(locked.overview, tie)])
        locked.log(EventType.TIE_SETTLED, details=decision._asdict())
        locked.save_ledger(ledger.with_tie_decision(decision), confirmed)


def get_begun_rounds(overview: Overview, begun_games: Collection[int]) -> set[str]:
    """A walkover has no chicas, so it does not begin a round."""
    if not (ledger := overview.ledger):
        return set()
    games = map(ledger.game, begun_games)
    return {
        ledger.plan.round_key(g.fixture) for g in games if not g.outcome or g.outcome.was_played
    }


def set_round_chicas(
    code: str, player_id: UUID, chicas: Mapping[str, int], seen: str, confirmed: Confirmed
) -> None:
    """`chicas` is the number of chicas to win, by round key."""
    with lock_tournament(code, player_id) as locked:
        locked.role.require_organiser()
        overview, plan = locked.overview, locked.ledger.plan
        current = overview.chicas_by_round
        changed = {key: new for key, new in chicas.items() if current.get(key, new) != new}
        if not changed:
            return
        if begun := get_begun_rounds(overview, locked.begun_games()) & changed.keys():
            message = _("%(round)s has begun, so its length can no longer change.")
            raise Refusal(message % {"round": labels.round_key_name(min(begun))}, 409)
        details = [labels.describe_round_length(key, current[key]) for key in changed]
        confirm_overwrite(confirmed, seen, current, details)
        locked.tournament.round_chicas = locked.tournament.round_chicas | changed
        for key, new in changed.items():
            locked.log(EventType.ROUND_LENGTH, details={"round": key, "chicas": new})
        # A waiting table or an empty scoresheet was opened with the old length.
        locked.close_games([f.number for f in plan.fixtures if plan.round_key(f) in changed])
