"""Builds the table's Scene for one frame of a replay."""

from dataclasses import replace

from django.utils.translation import gettext as _

from game.rules import ChicaWon, seat_view
from game.tables.scenes.animations import build_animations
from game.tables.scenes.hands import build_hand
from game.tables.scenes.scene import Scene, build_table_scene
from game.tables.snapshots import wrap_events

from .viewpoint import Viewpoint


def build_scene(viewpoint: Viewpoint, animated: bool = False) -> Scene:
    frame, narrator, state = viewpoint.frame, viewpoint.narrator, viewpoint.frame.state
    outcome = frame.events[-1] if isinstance(frame.events[-1], ChicaWon) else None
    match_log = viewpoint.source.match_log
    proxy = match_log.get_stand_in_reason(frame.events[0], state.ply)
    events_shown = wrap_events(state.ply, frame.events if animated else (), proxy)
    animations = build_animations(events_shown, state.ply - 1, narrator, state.rules, set())
    lines = [narrator.tell(event, proxy).text for event in frame.events if event is not outcome]
    lines += viewpoint.describe_notes(frame)
    if unclaimed := frame.unclaimed:
        lines.insert(1, narrator.unclaimed(unclaimed))
    scene = build_table_scene(
        state,
        viewpoint.source.occupants,
        narrator,
        behind=viewpoint.seat,
        turn=frame.turn,
        hand=build_hand(seat_view(state, viewpoint.seat), narrator.deck, playable=False),
        captions=[" ".join(lines)],
        # A count or chica dialog would interrupt autoplay, and the caption has the same text.
        animations=[replace(animation, count=None, chica=None) for animation in animations],
        hands_open=viewpoint.hands_open,
        move_url=viewpoint.source.path,
    )
    # A replay can show what playing by eye hides: the pile sizes and the missed cards.
    return replace(
        scene,
        sides=tuple(side._replace(pile_is_counted=True) for side in scene.sides),
        pointed_out=unclaimed.play.most_missed if unclaimed else (),
    )


def describe_outcome(viewpoint: Viewpoint) -> str:
    """Describes the hand, chica or match that ended at this frame, or returns ""."""
    narrator, last = viewpoint.narrator, viewpoint.frame.events[-1]
    if isinstance(last, ChicaWon) and last.ends_match:
        how = f"{narrator.how_won(last.chica)} {narrator.zapatero(last)}"
        return f"{narrator.winners(last.chica.winner)} · {how}"
    if viewpoint.step == viewpoint.last_step and viewpoint.source.resigned is not None:
        match = viewpoint.source.match
        narrator = viewpoint.get_narrator(viewpoint.frame.state.ply + 1)
        return narrator.resignation(viewpoint.source.resigned, match.ending if match else "")
    if viewpoint.step == viewpoint.last_step:
        return _("The record stops here, before the end of the match.")
    if isinstance(last, ChicaWon):
        return narrator.tell(last).text
    if viewpoint.frame.closing:
        return _("End of hand %(hand)s.") % {"hand": viewpoint.frame.state.hand_number}
    return ""
