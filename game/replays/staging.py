"""One frame of a replay as a scene for the real table."""

from dataclasses import fields, replace

from django.utils.translation import gettext as _

from game.rules import ChicaWon, in_run_order
from game.tables import story
from game.tables.hands import hand_of
from game.tables.scenes import Scene, scene_of
from game.tables.snapshots import Snapshot, entries
from game.tables.table import Table

from .watching import Watching


class ReplayScene(Scene):
    """Nobody is asked to move."""

    @property
    def my_turn(self) -> bool:
        return False

    @property
    def prompt(self) -> str:
        return (
            _("Your turn") if self.turn is not None and self.turn == self.seat else super().prompt
        )


def scene_for(watch: Watching, animated: bool = False) -> Scene:
    frame, narrator = watch.frame, watch.narrator
    state = frame.state
    told = entries(state.ply, frame.events)
    table = Table(rules=state.rules, sitters=watch.source.sitters, snapshot=Snapshot(state, told))
    live = scene_of(table, watch.seat, watch.prefs)
    scene = ReplayScene(**{field.name: getattr(live, field.name) for field in fields(live)})
    scene.narrator, scene.seat, scene.turn = narrator, narrator.viewer, frame.turn
    scene.move_url = watch.source.path

    assert scene.view is not None
    scene.hand = hand_of(scene.view, scene.deck, playable=False)
    for side in scene.sides:
        side.name = narrator.side(side.number)
    for place in scene.places:
        held = () if place.number == watch.seat else state.hands[place.number]
        place.cards_held, place.is_covered = len(held), False
        place.cards_shown = in_run_order(held) if watch.hands_open else ()

    outcome = frame.events[-1] if isinstance(frame.events[-1], ChicaWon) else None
    scene.captions = [" ".join(narrator.tell(e).text for e in frame.events if e is not outcome)]
    if animated:
        # A sheet would stop the playing. The caption of a closing frame says all that it does.
        beats = story.beats(told, state.ply - 1, narrator, state.rules, set())
        scene.beats = [replace(beat, count=None, chica=None) for beat in beats]
    return scene


def outcome_of(watch: Watching) -> str:
    """What came to an end at this frame, if anything did."""
    narrator, last = watch.narrator, watch.frame.events[-1]
    if isinstance(last, ChicaWon) and last.ends_match:
        how = f"{narrator.how_won(last.chica)} {narrator.zapatero(last.chica)}"
        return f"{narrator.winners(last.chica.winner)} · {how}"
    if watch.step == watch.last_step and watch.source.resigned is not None:
        return narrator.by(watch.source.resigned, _("You resigned."), _("%(name)s resigned."))
    if watch.step == watch.last_step:
        return _("The record stops here, before the end of the match.")
    if isinstance(last, ChicaWon):
        return narrator.tell(last).text
    if watch.frame.closing:
        return _("End of hand %(hand)s.") % {"hand": watch.frame.state.hand_number}
    return ""
