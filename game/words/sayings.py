"""Traditional sayings, which players send with one tap and bots say now and then."""

from zlib import crc32

from django.utils.translation import gettext_noop

from game.rules import ChicaWon, Counted, Event, Played, RondaCalled, Ruleset, side_of
from game.rules.scoring import LIMPIA_STOPS_AT, WINNING_SCORE

# Sayings stay in Spanish in every language. GLOSSES explains them.
SAYINGS = {
    "juez": "¡Dos, señor juez!",
    "caigo": "Con esta te caigo",
    "guapo": "¡Dos por guapo!",
    "guapa": "¡Dos por guapa!",
    "dar": "Dos por dar",
    "as": "As que no me caerás",
    "38": "Treinta y ocho que no juega",
    "gracias": "Cuarenta, señores, gracias",
    "clap": "👏",
    "laugh": "😂",
    "shock": "😱",
    "think": "🤔",
    "heart": "❤️",
}
GLOSSES = {
    "juez": gettext_noop("Claims the two points of a caída"),
    "caigo": gettext_noop("Threatens a caída"),
    "guapo": gettext_noop("Boasts of a ronda"),
    "guapa": gettext_noop("The same, said by a woman"),
    "dar": gettext_noop("Claims the points of a tied count"),
    "as": gettext_noop("Dares you to fall on an ace"),
    "38": gettext_noop("Stuck on 38, waiting for a caída"),
    "gracias": gettext_noop("Said on winning"),
}


def choose_bot_saying(
    event: Event, ply: int, rules: Ruleset, bots: set[int]
) -> tuple[int, str] | None:
    """Returns a bot's seat and saying, or None. It reads only a public event."""
    seat, saying, one_in = None, "", 1
    match event:
        case RondaCalled(points=2):
            seat, saying = event.seat, "guapo"
        case Counted(count=count) if count.piles[0] == count.piles[1]:
            paid = {award.side for award in count.awards if award.points == 2}
            seat, saying = next((s for s in sorted(bots) if side_of(s) in paid), None), "dar"
        case ChicaWon(chica=chica) if max(chica.scores) >= WINNING_SCORE:
            seat, saying = (
                next((s for s in sorted(bots) if side_of(s) == chica.winner), None),
                "gracias",
            )
        case Played(play=play):
            seat, score = event.seat, event.scores[side_of(event.seat)]
            if play.points and score == LIMPIA_STOPS_AT and rules.count_stops_at <= score:
                saying = "38"
            elif play.caida:
                saying, one_in = "juez", 3
            elif not play.takes:
                saying, one_in = ("as", 3) if play.move.card[0] == "A" else ("caigo", 16)
    if seat is None or seat not in bots or not saying or crc32(f"{ply}{event}".encode()) % one_in:
        return None
    return seat, SAYINGS[saying]
