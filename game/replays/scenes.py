"""One frame of a replay as a scene for the real table."""

from dataclasses import replace

from django.utils.translation import gettext as _

from game.rules import ChicaWon, seat_view
from game.tables.scenes.animations import build_animations
from game.tables.scenes.hands import build_hand
from game.tables.scenes.scene import Scene, build_table_scene
from game.tables.snapshots import wrap_events

from .viewpoint import Viewpoint


def build_scene(watch: Viewpoint, animated: bool = False) -> Scene:
    frame, narrator, state = watch.frame, watch.narrator, watch.frame.state
    outcome = frame.events[-1] if isinstance(frame.events[-1], ChicaWon) else None
    chronicle = watch.source.chronicle
    proxy = chronicle.proxy_of(frame.events[0], state.ply)
    told = wrap_events(state.ply, frame.events if animated else (), proxy)
    beats = build_animations(told, state.ply - 1, narrator, state.rules, set())
    lines = [narrator.tell(event, proxy).text for event in frame.events if event is not outcome]
    lines += watch.notes_at(frame)
    if unclaimed := frame.unclaimed:
        lines.insert(1, narrator.unclaimed(unclaimed))
    scene = build_table_scene(
        state,
        watch.source.occupants,
        narrator,
        behind=watch.seat,
        turn=frame.turn,
        hand=build_hand(seat_view(state, watch.seat), narrator.deck, playable=False),
        captions=[" ".join(lines)],
        # A sheet would stop the playing. The caption of a closing frame says all that it does.
        animations=[replace(beat, count=None, chica=None) for beat in beats],
        hands_open=watch.hands_open,
        move_url=watch.source.path,
    )
    # What a table that plays by eye keeps quiet can be told afterwards.
    return replace(
        scene,
        sides=tuple(side._replace(pile_is_counted=True) for side in scene.sides),
        pointed_out=unclaimed.play.most_missed if unclaimed else (),
    )


def describe_outcome(watch: Viewpoint) -> str:
    """What came to an end at this frame, if anything did."""
    narrator, last = watch.narrator, watch.frame.events[-1]
    if isinstance(last, ChicaWon) and last.ends_match:
        how = f"{narrator.how_won(last.chica)} {narrator.zapatero(last)}"
        return f"{narrator.winners(last.chica.winner)} · {how}"
    if watch.step == watch.last_step and watch.source.resigned is not None:
        match = watch.source.match
        narrator = watch.narrator_at(watch.frame.state.ply + 1)
        return narrator.resignation(watch.source.resigned, match.ending if match else "")
    if watch.step == watch.last_step:
        return _("The record stops here, before the end of the match.")
    if isinstance(last, ChicaWon):
        return narrator.tell(last).text
    if watch.frame.closing:
        return _("End of hand %(hand)s.") % {"hand": watch.frame.state.hand_number}
    return ""
