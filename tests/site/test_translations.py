"""`make messages` mends most failures here."""

import gettext
import re
from functools import cache

import pytest

from tests.catalogues import PACKAGES, current, path_of, stored, untranslated

in_source = cache(current)


def as_dict(catalogue):
    return {(each.context, each.id): each.string for each in catalogue if each.id}


@pytest.mark.parametrize("app", PACKAGES)
def test_every_string_has_its_spanish_compiled(app):
    assert untranslated(in_source(app)) == []
    assert as_dict(stored(app)) == as_dict(in_source(app))
    with path_of(app).with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    for (context, english), spanish in as_dict(stored(app)).items():
        if isinstance(english, tuple):
            assert (compiled.ngettext(*english, 1), compiled.ngettext(*english, 2)) == spanish
            english, spanish = english[1], spanish[1]
        else:
            found = compiled.pgettext(context, english) if context else compiled.gettext(english)
            assert found == spanish
        placeholders = [set(re.findall(r"%(?:\(\w+\))?[sd%]", text)) for text in (english, spanish)]
        assert placeholders[0] == placeholders[1], english


def test_one_english_string_has_one_spanish_since_catalogues_are_merged():
    versions = {}
    for app in PACKAGES:
        for key, spanish in as_dict(stored(app)).items():
            versions.setdefault(key, set()).add(spanish)
    assert {key: found for key, found in versions.items() if len(found) > 1} == {}
