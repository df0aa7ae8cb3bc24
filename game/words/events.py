"""Turns events into sentences and toasts, for one viewer's seat, language and deck."""

from dataclasses import dataclass
from functools import lru_cache

from django.utils.functional import cached_property
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from game.rules import (
    Chica,
    ChicaWon,
    Claimed,
    Counted,
    Dealt,
    Ending,
    Event,
    FourOfAKind,
    Play,
    Played,
    RondaCalled,
    RondaCaught,
    side_of,
)
from game.rules.scoring import CAIDA_POINTS

from . import plays
from .counts import award_sentence
from .decks import Deck
from .names import format_with_name, join_names, side_name, with_article
from .seat_events import StandInReason, get_early_end_texts, get_stand_in_texts


@dataclass(frozen=True, slots=True)
class Toast:
    kind: str
    title: str
    detail: str = ""


@dataclass(frozen=True, slots=True)
class Narration:
    text: str
    toasts: tuple[Toast, ...] = ()


@dataclass(frozen=True)
class Narrator:
    """Describes events to one viewer. `viewer` is their seat, or None for a spectator."""

    deck: Deck
    names: tuple[str, ...]
    viewer: int | None

    def tell(self, event: Event, proxy: StandInReason | None = None) -> Narration:
        """Describes an event. With `proxy`, the move is credited to the stand-in bot."""
        if proxy and isinstance(event, Played | Claimed):
            seat, names = event.seat, list(self.names)
            names[seat] = _("The stand-in")
            viewer = None if seat == self.viewer else self.viewer
            told = Narrator(self.deck, tuple(names), viewer).tell(event)
            return Narration(
                f"{self.by(seat, *get_stand_in_texts(proxy))} {told.text}", told.toasts
            )
        if isinstance(event, Claimed):
            return _narrate_claim(self, event)
        if isinstance(event, RondaCaught):
            return _narrate_ronda_caught(self, event)
        if not isinstance(event, Played):
            return _narrate_deal_event(self, event)
        on_viewer = event.play.caida and self.viewer == (event.seat - 1) % len(self.names)
        mine, theirs, toasts = _get_play_texts(event.play, self.deck, get_language(), on_viewer)
        return Narration(self.by(event.seat, mine, theirs), toasts)

    def called(self, seat: int) -> str:
        """Returns the seat's name for use inside a sentence, with its article if it is a bot."""
        return with_article(self.names[seat])

    def side(self, side: int) -> str:
        return self._side_names[side]

    @cached_property
    def _side_names(self) -> list[str]:
        return [side_name(side, self.names, self.viewer) for side in (0, 1)]

    def sides(self) -> tuple[int, int]:
        """Returns the two sides, the viewer's first."""
        first = side_of(self.viewer or 0)
        return first, 1 - first

    def score(self, scores: tuple[int, int]) -> str:
        return ", ".join(f"{self.side(side)} {scores[side]}" for side in self.sides())

    def winners(self, side: int) -> str:
        if self.viewer is not None and side_of(self.viewer) == side:
            return _("You win!") if len(self.names) == 2 else _("We win!")
        if len(self.names) == 2:
            return format_with_name(_("%(name)s wins"), self.names[side])
        if self.viewer is not None:
            return _("The rivals win")
        return _("%(names)s win") % {"names": join_names(self.called(side), self.called(side + 2))}

    def how_won(self, chica: Chica) -> str:
        scores = {"won": chica.scores[chica.winner], "lost": chica.scores[1 - chica.winner]}
        match chica.ending:
            case Ending.CAIDA:
                return _("A caída ended it, %(won)s to %(lost)s.") % scores
            case Ending.LIMPIA:
                return _("A limpia ended it, %(won)s to %(lost)s.") % scores
            case Ending.COUNT:
                return _("The count of the cards ended it, %(won)s to %(lost)s.") % scores
            case Ending.FOUR_OF_A_KIND:
                return _("Four of a kind wins the chica at once, whatever the score.")
            case Ending.FOUR_CAIDAS:
                return _("Four caídas in a row win the chica at once, whatever the score.")

    def zapatero(self, event: ChicaWon) -> str:
        if not event.chica.zapatero:
            return ""
        loser = 1 - event.chica.winner
        is_ours = self.viewer is not None and side_of(self.viewer) == loser
        if len(self.names) == 2:
            mine = _("You finished under 10 points: zapatero.")
            text = self.by(loser, mine, _("%(name)s finished under 10 points: zapatero."))
        elif is_ours:
            text = _("We finished under 10 points: zapatero.")
        elif self.viewer is not None:
            text = _("The rivals finished under 10 points: zapatero.")
        else:
            text = _("%(names)s finished under 10 points: zapatero.") % {"names": self.side(loser)}
        ends = _("At this table that ends the match.") if event.cuts_match_short else ""
        return _join(text, ends)

    def leftover(self, event: Counted) -> str:
        if not event.leftover:
            return ""
        cards = plays.format_cards(event.leftover, self.deck)
        return _("Nobody gets what is left on the mesa: %(cards)s.") % {"cards": cards}

    def unclaimed(self, event: Played) -> str:
        """For replays only. During a match this would reveal the cards that can be claimed."""
        mine = _("You missed, and nobody claimed: %(cards)s.")
        theirs = _("%(name)s missed, and nobody claimed: %(cards)s.")
        return self.by(event.seat, mine, theirs, cards=plays.format_missed(event.play, self.deck))

    def resignation(self, seat: int, ending: str = "") -> str:
        return self.by(seat, *get_early_end_texts(ending))

    def by(self, seat: int, mine: str, theirs: str, **values: object) -> str:
        """Formats `mine` if the viewer is in that seat, and otherwise `theirs`."""
        return format_with_name(mine if seat == self.viewer else theirs, self.names[seat], **values)


def _narrate_deal_event(
    narrator: Narrator, event: Dealt | RondaCalled | FourOfAKind | Counted | ChicaWon
) -> Narration:
    match event:
        case Dealt(deal_number=1):
            mine, theirs = _("Hand %(hand)s: you deal."), _("Hand %(hand)s: %(name)s deals.")
            return Narration(narrator.by(event.dealer, mine, theirs, hand=event.hand_number))
        case Dealt():
            return Narration(_("Five more cards each."))
        case RondaCalled():
            mine = _("You have a ronda, three of a kind: +%(points)s.")
            theirs = _("%(name)s has a ronda, three of a kind: +%(points)s.")
            text = narrator.by(event.seat, mine, theirs, points=event.points)
            return Narration(text, (Toast("ronda", "¡RONDA!", text),))
        case FourOfAKind():
            mine, theirs = _("You are dealt %(cards)s."), _("%(name)s is dealt %(cards)s.")
            cards = plays.format_cards(event.cards, narrator.deck)
            text = narrator.by(event.seat, mine, theirs, cards=cards)
            return Narration(text, (Toast("ronda", _("Four of a kind!"), text),))
        case Counted():
            awards = (
                f"{narrator.side(award.side)}: {award_sentence(award, event.count)}"
                for award in event.count.awards
            )
            return Narration(_join(_("The count."), narrator.leftover(event), *awards))
        case ChicaWon(chica=chica):
            winners = _("Winner of the chica: %(side)s.") % {
                "side": with_article(narrator.side(chica.winner))
            }
            return Narration(_join(winners, narrator.how_won(chica), narrator.zapatero(event)))


def _narrate_claim(narrator: Narrator, event: Claimed) -> Narration:
    deck = narrator.deck
    cards = plays.format_cards(event.cards, deck)
    took = narrator.by(
        event.seat, _("You claim: %(cards)s."), _("%(name)s claims: %(cards)s."), cards=cards
    )
    if event.addends:
        mine = _("You laid %(card)s, which could take %(sum)s.")
        theirs = _("%(name)s laid %(card)s, which could take %(sum)s.")
    else:
        mine = _("You did not take the whole run.")
        theirs = _("%(name)s did not take the whole run.")
    blanks = {"card": deck.the(event.move.card), "sum": plays.format_addition(event.addends)}
    why = narrator.by(event.victim, mine, theirs, **blanks)
    shout = "¡ESA ES MÍA!" if len(event.cards) == 1 else "¡ESAS SON MÍAS!"
    return Narration(_join(took, why), (Toast("claim", shout, why),))


def _narrate_ronda_caught(narrator: Narrator, event: RondaCaught) -> Narration:
    mine = _("That caída fell on your ronda, so it scores %(total)s, not 2: +%(bonus)s more.")
    theirs = _(
        "That caída fell on %(name)s’s ronda, so it scores %(total)s, not 2: +%(bonus)s more."
    )
    total = event.bonus + CAIDA_POINTS
    text = narrator.by(event.victim, mine, theirs, total=total, bonus=event.bonus)
    return Narration(text, (Toast("bonus", "¡CAÍDA EN RONDA!", text),))


@lru_cache(1024)
def _get_play_texts(
    play: Play, deck: Deck, language: str, on_viewer: bool
) -> tuple[str, str, tuple[Toast, ...]]:
    """Returns the texts for the player and for others, and the toasts.

    The name is filled in later, so that all tables share the cache.
    """
    if not play.takes:
        mine, theirs = _("You lay %(card)s."), _("%(name)s lays %(card)s.")
    elif play.is_addition:
        mine, theirs = (
            _("You take %(sum)s with %(card)s."),
            _("%(name)s takes %(sum)s with %(card)s."),
        )
    elif play.caida:
        mine = pgettext("a caída", "You take %(card)s.")
        theirs = pgettext("a caída", "%(name)s takes %(card)s.")
        if on_viewer:
            theirs = pgettext("a caída on you", "%(name)s takes %(card)s.")
    else:
        mine, theirs = _("You take %(card)s."), _("%(name)s takes %(card)s.")
    blanks = {"name": "%(name)s", "card": deck.the(play.move.card)}
    blanks["sum"] = plays.addition(play)
    mine, theirs = (plays.describe_capture(text % blanks, play, deck) for text in (mine, theirs))

    toasts = []
    if play.run:
        toasts.append(Toast("escalera", "¡ESCALERA!", plays.format_cards(play.run, deck)))
    if name := plays.bonus_name(play):
        reasons = {
            "Caída": _("matched the card just played"),
            "Limpia": _("cleared the mesa"),
            "Caída y limpia": _("both at once"),
        }
        toasts.append(Toast("bonus", f"¡{name.upper()}!", f"+{play.points}: {reasons[name]}"))
    toasts += (Toast("note", "", note) for note in plays.withheld_sentences(play))
    return mine, theirs, tuple(toasts)


def _join(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
