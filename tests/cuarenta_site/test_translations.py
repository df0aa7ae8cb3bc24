"""`make messages` mends most failures here."""

import re
import shutil
import subprocess

from babel.messages.pofile import read_po

from tests.harness.server import ROOT

LOCALE, PO = ROOT / "game/locale", "es/LC_MESSAGES/django.po"


def messages():
    with (LOCALE / PO).open("rb") as file:
        return [each for each in read_po(file) if each.id]


def test_the_catalogue_is_what_the_source_asks_for_and_is_compiled(tmp_path):
    copy = shutil.copytree(LOCALE, tmp_path / "locale")
    subprocess.run(["make", "messages", f"LOCALE={copy}"], cwd=ROOT, check=True)
    for name in (PO, PO.replace(".po", ".mo")):
        assert (copy / name).read_bytes() == (LOCALE / name).read_bytes()


def test_every_string_has_its_spanish_with_the_same_blanks():
    assert len(messages()) > 500
    for each in messages():
        pairs = (
            zip(each.id, each.string, strict=True)
            if each.pluralizable
            else [(each.id, each.string)]
        )
        for english, spanish in pairs:
            blanks = [set(re.findall(r"%(?:\(\w+\))?[sd%]", text)) for text in (english, spanish)]
            assert spanish and not each.fuzzy and blanks[0] == blanks[1], english
