from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from cuarenta_site.ops import keys
from cuarenta_site.settings import key_files
from tests.harness.factories import PlayerClient, deal
from tests.players.helpers import matches_of


@pytest.fixture
def start(db, settings, tmp_path):
    """Reads the key file as the settings do, and checks it as `serve` does."""
    settings.KEY_FILE, settings.KEY_IS_NEW, settings.SQLITE_FILE = tmp_path / "key", False, None
    key_files.make(settings.KEY_FILE)

    def start(*command):
        if command:
            call_command(*command, stdout=StringIO())
        settings.KEYS = key_files.read(settings.KEY_FILE)
        settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS = settings.KEYS or ["none"]
        keys.require_own()
        keys.mark(keys.current())

    start()
    return start


def test_the_old_key_works_until_it_is_forgotten(start, settings):
    back, away, first = PlayerClient("Ana"), PlayerClient("Luis"), settings.SECRET_KEY
    code = deal(back, away)
    start("rotatekey")
    assert first != settings.SECRET_KEY and matches_of(away) == {code}
    back.read("/")
    start("rotatekey", "--forget-old")
    assert first not in settings.KEY_FILE.read_text()
    assert (matches_of(back), matches_of(away)) == ({code}, set())


def test_only_the_operator_can_give_a_key_up_for_lost(start, settings):
    deal(PlayerClient("Ana"), 1)
    settings.KEY_FILE.unlink()
    for command in ([], ["rotatekey"]):
        with pytest.raises(CommandError, match="is missing"):
            start(*command)
    start("rotatekey", "--lost")
    assert settings.KEY_FILE.read_text() == settings.SECRET_KEY


def test_the_key_that_a_running_site_still_signs_with_is_not_forgotten(start, settings):
    deal(PlayerClient("Ana"), 1)
    call_command("rotatekey", stdout=StringIO())
    settings.KEYS = key_files.read(settings.KEY_FILE)
    settings.SECRET_KEY_FALLBACKS = settings.KEYS[1:]
    with pytest.raises(CommandError, match="restart it"):
        call_command("rotatekey", "--forget-old")
    assert key_files.read(settings.KEY_FILE) == settings.KEYS


def test_another_users_empty_folder_is_not_taken_for_the_site(start, settings, tmp_path):
    settings.SQLITE_FILE = tmp_path / "cuarenta.sqlite3"
    with pytest.raises(CommandError, match="There is no database"):
        start("rotatekey")
