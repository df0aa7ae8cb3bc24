"""The admin's search for names, whatever their case and accents.

`icontains` knows no accents, and on SQLite no case beyond ASCII, so a regex is used instead.
"""

import re
from collections import defaultdict
from functools import cache
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest

from .names import folded

LONGEST = 100
# Latin, Greek and Cyrillic letters.
_LETTERS = [*range(0x41, 0x530), *range(0x1E00, 0x2000)]


class NameSearchMixin:
    """A ModelAdmin mixin. A search field is a name or, after "=", a code that matches exactly."""

    def get_search_results(
        self: Any, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if not (term := " ".join(search_term.replace("\0", "").split())[:LONGEST]):
            return queryset, False
        found = Q()
        for field in self.get_search_fields(request):
            is_code = field.startswith("=")
            test = {f"{field[1:]}__iexact": term} if is_code else {f"{field}__regex": alike(term)}
            # One subquery each: joined together, the fields would multiply the rows.
            found |= Q(pk__in=queryset.model._default_manager.filter(**test).values("pk"))
        return queryset.filter(found), False


def alike(term: str) -> str:
    """A regular expression that Python and PostgreSQL read the same way."""
    return "".join(
        f"[{forms}{char}]" if (forms := _forms().get(folded(char))) else re.escape(char)
        for char in term[:LONGEST].replace("\0", "")
        if folded(char)
    )


@cache
def _forms() -> dict[str, str]:
    forms: dict[str, str] = defaultdict(str)
    for letter in map(chr, _LETTERS):
        if letter.isalpha() and folded(letter).isalpha():
            forms[folded(letter)] += letter
    return forms
