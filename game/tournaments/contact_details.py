"""Removes telephone numbers, identity numbers and email addresses from a name."""

import re
import unicodedata

from game.web.forms import plain_text

_LABEL = (
    r"\b(?:tel\w*|tlf|cel\w*|fono|phone|whats\w*|wsp|c[eé]dula|c\.? ?[ic]|id|ruc|correo|e?-?mail)"
)
_AT = r"(?: ?[@＠﹫] ?| ?[(\[](?:at|arroba)[)\]] ?| (?:at|arroba) )"
_DOT = r"(?:[.,．]| ?[(\[](?:dot|punto)[)\]] ?| (?:\.|dot|punto) )"
_PROVIDER = r"(?:gmail|hotmail|outlook|yahoo|icloud)\b"
# An "@" alone is not enough, because "L@s Tigres" is a way to write "Los y las".
_EMAIL = (
    rf"(?<![\w.+'%-])[\w.+'%-]+{_AT}"
    rf"(?:[\w-]+(?:{_DOT}[\w-]+)*{_DOT}[^\W\d]{{2,}}|{_PROVIDER}(?:[. ]+com\b)?)"
)
# Seven digits or more, as the shortest telephone number has. "2024-2025" is two years.
_NUMBER = (
    r"(?!(?:19|20)\d\d ?[-/–] ?(?:19|20)\d\d(?![\W_]{0,3}\d))"
    r"(?:\b[a-z]{1,2}(?=\d))?[+(]{0,2}(?<!\d)\d(?:[\W_]{0,3}\d){6,}"
)
_DETAIL = rf"[(<\[]?(?:{_LABEL}\b[.: #]{{0,3}})?(?:{_EMAIL}|{_NUMBER})[)>\]]?"
_CONTACT = re.compile(rf"[ ,;:–—-]{{0,3}}{_DETAIL}(?: ?/ ?{_DETAIL})?", re.I)
_LEFT_OVER = " ,;:/|–—-"
# These are invisible, or only decorate a digit, so they could hide a number from the pattern.
_DECORATIONS = re.compile("[\u200c\u200d\ufe0f\u20e3\U000e0020-\U000e007f]")


def remove_contact_details(name: str) -> str:
    """Returns a name that has none unchanged."""
    text = unicodedata.normalize("NFKC", _DECORATIONS.sub("", name))
    if not _CONTACT.search(text):
        return name
    return remove_contact_details(plain_text(_CONTACT.sub(" ", text)).strip(_LEFT_OVER))
