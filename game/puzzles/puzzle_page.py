"""What a puzzle's page shows. Until the try is over, it holds only plays that have been made."""

from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

from django.utils.translation import gettext as _

from game.bots.puzzles import Theme
from game.bots.solver import WIN
from game.daily import clock
from game.web.links import url
from game.words.events import Narrator

from .explanations import THEME_NAMES, explain_mistake, explain_solution
from .lines import Line, PuzzleTry
from .models import PuzzleAttempt
from .selection import get_daily_puzzle


@dataclass(frozen=True)
class PuzzlePage:
    tried: PuzzleTry
    attempt: PuzzleAttempt | None
    #: The theme that the player chose to practise.
    theme: Theme | None = None
    wants_solution: bool = False
    wanted_step: int | None = None
    autoplay: bool = False

    @cached_property
    def shows_mistake(self) -> bool:
        return self.tried.has_mistake and not self.wants_solution

    @cached_property
    def line(self) -> Line:
        if not self.tried.is_over:
            return self.tried.plays
        return self.tried.refutation if self.shows_mistake else self.tried.solution

    @property
    def step(self) -> int:
        """How many plays of the line are on the table."""
        if self.wanted_step is None or not self.tried.is_over:
            return len(self.line)
        return min(self.wanted_step, len(self.line))

    @cached_property
    def is_daily(self) -> bool:
        return self.tried.puzzle == get_daily_puzzle(clock.today())

    @property
    def is_repeat(self) -> bool:
        """Whether this try leaves the rating alone."""
        attempt = self.attempt
        if attempt is None or attempt.finished_at is None:
            return False
        return attempt.tries > 1 or not self.tried.is_over

    @property
    def title(self) -> str:
        """The theme is a strong hint, so it waits for the end unless the player chose it."""
        theme = self.tried.puzzle.theme
        if self.tried.is_over or self.theme == theme:
            return str(THEME_NAMES[theme])
        return _("Puzzle of the day") if self.is_daily else _("Puzzle")

    @property
    def mood(self) -> str:
        if not self.tried.is_over:
            return "task"
        return "wrong" if self.shows_mistake else "right"

    def message(self, narrator: Narrator) -> tuple[str, str]:
        """A few words in bold, and the rest."""
        tried = self.tried
        if self.shows_mistake:
            return _("Not the best."), explain_mistake(tried, narrator)
        if tried.is_over:
            heading = _("Solved!") if tried.is_solved else _("The solution.")
            return heading, explain_solution(tried, narrator)
        if tried.plays:
            return _("Best move!"), _("Keep going, to the end.")
        can_win = any(value == WIN for value, _reply in tried.puzzle.first_moves.values())
        heading = _("Win the chica.") if can_win else _("Find the best move.")
        if tried.puzzle.is_face_up:
            return heading, _("These are the last cards, and you can see your rival’s.")
        return heading, _("Your rival holds every card that you have not seen.")

    @property
    def share_text(self) -> str:
        """It names no card and no theme."""
        name = _("Cuarenta, puzzle of the day.") if self.is_daily else _("A Cuarenta puzzle.")
        if self.attempt and self.attempt.solved:
            return name + " " + _("I solved it at the first try. Can you?")
        return name + " " + _("Can you find the best move?")

    def url(self, name: str = "puzzle", /, **params: int) -> str:
        return self._with_query(url(name, self.tried.puzzle.id), params)

    def step_url(self, step: int, **params: int) -> str:
        return self.url(step=step, **params, solution=self.wants_solution)

    @property
    def solution_url(self) -> str:
        return self.url(step=self.tried.fork, solution=1, autoplay=1)

    @property
    def next_url(self) -> str:
        return self._with_query(url("puzzles"), {})

    def _with_query(self, path: str, params: dict[str, int]) -> str:
        pairs = [(key, int(value)) for key, value in params.items() if value is not False]
        query = urlencode([*pairs, ("theme", self.theme)] if self.theme else pairs)
        return f"{path}?{query}" if query else path
