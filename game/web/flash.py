"""What a redirect carries to the next page: notices, and the text of a form that was refused."""

from django.contrib import messages
from django.http import HttpRequest

# They travel in a cookie.
LONGEST_TEXT = 400


def keep_typed(request: HttpRequest, field: str, text: str) -> None:
    messages.info(request, text[:LONGEST_TEXT], extra_tags=field)


def typed(request: HttpRequest, field: str) -> str:
    kept = (str(each) for each in messages.get_messages(request) if each.extra_tags == field)
    return next(kept, "")


def notices(request: HttpRequest) -> list[str]:
    return [str(each) for each in messages.get_messages(request) if not each.extra_tags]
