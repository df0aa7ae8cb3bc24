"""Reads the dates in URLs, and refuses any that has no daily deal yet."""

import re
from contextlib import suppress
from datetime import date

from django.utils.translation import gettext as _

from game.web.exceptions import Refusal

from . import clock


def parse_day(text: str) -> date:
    if day := _date(text):
        return _reached(day)
    message = _("That is not a date. Write it as year, month and day: %(example)s.")
    raise Refusal(message % {"example": clock.FIRST_DAY.isoformat()}, 404)


def parse_month(text: str) -> date:
    """The month's first day."""
    if first := _date(f"{text}-01"):
        return _reached(first)
    message = _("That is not a month. Write it as year and month: %(example)s.")
    raise Refusal(message % {"example": f"{clock.FIRST_DAY:%Y-%m}"}, 404)


def _date(text: str) -> date | None:
    if parts := re.fullmatch(r"(\d{4})-(\d\d?)-(\d\d?)", text.strip(), re.ASCII):
        with suppress(ValueError):
            return date(*map(int, parts.groups()))
    return None


def _reached(day: date) -> date:
    if day > clock.today():
        raise Refusal(_("That day has not come yet. Each deal opens at midnight in Quito."), 404)
    if day < clock.FIRST_DAY:
        message = _("There was no daily deal then. The first was on %(date)s.")
        raise Refusal(message % {"date": clock.FIRST_DAY.isoformat()}, 404)
    return day
