import errno
import shutil
import subprocess
import sys

import pytest
from django.core.management import CommandError

from cuarenta_site.ops import backups, disk

KILLED = """
import django, os, sys, pathlib
django.setup()
from cuarenta_site.ops import disk
with disk.temporary_folder(pathlib.Path(sys.argv[1])) as folder:
    (folder / "cuarenta.sqlite3").write_text("every hand")
    os.kill(os.getpid(), 9)
"""


@pytest.fixture(autouse=True)
def target(settings, tmp_path):
    settings.DATA_DIR, settings.SQLITE_FILE = tmp_path / "data", tmp_path / "data" / "db"
    for name in ("data", "target"):
        (tmp_path / name).mkdir()
    return tmp_path / "target"


def test_what_a_killed_command_left_is_removed_wherever_it_is(settings, target, monkeypatch):
    monkeypatch.setenv("CUARENTA_DATA_DIR", str(settings.DATA_DIR))
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "cuarenta_site.settings")
    subprocess.run([sys.executable, "-c", KILLED, target])
    assert len(list(target.iterdir())) == 1
    (of_release_1_2 := settings.DATA_DIR / ".restoring-ab12cd34").mkdir(0o700)
    (of_release_1_2 / "cuarenta.sqlite3").touch()
    disk.remove_leftovers(settings.DATA_DIR)
    assert [*target.iterdir(), *settings.DATA_DIR.glob(".*")] == []


def test_a_folder_in_use_and_the_operators_own_are_not_removed(target):
    (own := target / ".cuarenta-settings").mkdir(0o700)
    (own / "notes").touch()
    with disk.temporary_folder(target) as folder:
        (folder / "cuarenta.sqlite3").touch()
        disk.remove_leftovers(target)
        assert set(target.iterdir()) == {own, folder}


def test_a_backup_leaves_room_for_the_database(target, monkeypatch):
    usage = shutil.disk_usage(target)._replace(free=60 * disk.MEGABYTE)
    monkeypatch.setattr(shutil, "disk_usage", lambda _path: usage)
    monkeypatch.setattr(backups, "_database_size", lambda: 10 * disk.MEGABYTE)
    with pytest.raises(CommandError, match=f"The disk at /.*{target}.*60 MB free.*needs 70 MB"):
        backups.write(target / "backup.zip")
    assert list(target.iterdir()) == []


def test_a_disk_that_fills_up_meanwhile_is_named_and_keeps_no_partial_file(target):
    def fill():
        with disk.temporary_folder(target) as folder:
            (folder / "draft.zip").write_text("half")
            raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(CommandError, match=f"The disk at /.*{target}, is too full"):
        fill()
    assert list(target.iterdir()) == []
