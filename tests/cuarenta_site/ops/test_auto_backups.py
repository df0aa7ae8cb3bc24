"""The daily backup job, the rotation, and what the admin and the about page say about them."""

import fcntl
import json
import time
from datetime import UTC, datetime, timedelta
from zipfile import ZipFile

import pytest
from django.core.management import CommandError
from django.utils import timezone

from cuarenta_site.ops import auto_backups, backups, subprocesses
from tests.harness import backends
from tests.harness.server import Server

NOW = datetime(2027, 3, 10, 17, tzinfo=UTC)


@pytest.fixture
def folder(settings, tmp_path):
    settings.DATA_DIR, settings.BACKUP_DIR = tmp_path, tmp_path / "backups"
    settings.BACKUP_DIR.mkdir()
    return settings.BACKUP_DIR


def lay_backup(folder, made_at, players, kind="auto", migrations=1):
    path = folder / f"{kind}-{timezone.localtime(made_at):{backups.TIME_FORMAT}}.zip"
    with ZipFile(path, "w") as archive:
        manifest = {"oldest_players": players, "migrations": migrations}
        archive.writestr(backups.MANIFEST, json.dumps(manifest))
    return path


def run_days(folder, monkeypatch, days, players):
    for day in days:
        monkeypatch.setattr(timezone, "now", lambda day=day: NOW + timedelta(days=day))
        lay_backup(folder, timezone.now(), players)
        auto_backups.rotate()


def test_seven_daily_and_four_weekly_backups_are_kept(folder, monkeypatch):
    run_days(folder, monkeypatch, range(-60, 1), ["ana"])
    days = sorted(path.name[9:13] for path in folder.iterdir())
    assert days == ["0208", "0215", "0222", "0301", *(f"03{day:02}" for day in range(4, 11))]


@pytest.mark.parametrize("players", [[], ["someone else"]])
def test_the_last_backup_of_a_lost_database_is_never_rotated_out(folder, monkeypatch, players):
    run_days(folder, monkeypatch, range(-3, 0), ["ana"])
    last, own = max(folder.iterdir()), folder / "cuarenta-20200101-000000.zip"
    own.write_bytes(last.read_bytes())
    run_days(folder, monkeypatch, range(60), players)
    assert last.exists() and own.exists() and len(list(folder.iterdir())) == 11 + 2


def test_no_backup_but_the_last_outlives_what_the_about_page_says(folder, monkeypatch, client, db):
    run_days(folder, monkeypatch, [-36, -34, 0], ["ana"])
    assert len(list(folder.iterdir())) == 2
    assert "backups for up to 35 days" in client.get("/about/").text


def test_an_upgrade_that_keeps_failing_leaves_one_backup(folder):
    made = [
        lay_backup(
            folder, timezone.now() - timedelta(minutes=age), ["ana"], "before-upgrade", count
        )
        for age, count in [(9, 20), (3, 30), (2, 30), (1, 30)]
    ]
    auto_backups.rotate()
    assert set(folder.iterdir()) == {made[0], made[-1]}


@pytest.fixture
def job(db, folder, monkeypatch):
    job = auto_backups.DailyBackup()
    job.step()
    job.commands = []
    monkeypatch.setattr(subprocesses, "run_command", lambda *words, **_: job.commands.append(words))
    return job


@pytest.mark.parametrize(
    ("hours_old", "players", "made"), [(23, [], 0), (25, [], 1), (-50, [], 1), (1, ["other"], 1)]
)
def test_a_backup_is_due_a_day_after_this_databases_last(job, folder, hours_old, players, made):
    lay_backup(folder, timezone.now() - timedelta(hours=hours_old), players)
    job.step()
    assert len(job.commands) == made


def test_a_worker_leaves_the_backup_to_the_one_that_has_begun(job, tmp_path):
    with (tmp_path / "backup.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        job.step()
    assert job.commands == []


def test_a_failure_is_logged(job, monkeypatch, caplog):
    def fail(*words, **options):
        raise CommandError("The disk is full.")

    monkeypatch.setattr(subprocesses, "run_command", fail)
    assert job.step() == 3600
    assert "backup failed" in caplog.text and "The disk is full." in caplog.text


def test_the_admin_shows_the_last_good_backup(admin_client, folder):
    assert "no backup from the last day" in admin_client.get("/admin/").text
    good = lay_backup(folder, timezone.now() - timedelta(hours=2), [])
    lay_backup(folder, timezone.now(), []).write_bytes(b"damaged")
    page = admin_client.get("/admin/").text
    assert good.name in page and "no backup from the last day" not in page


@pytest.mark.journey
def test_of_several_workers_one_makes_a_backup_soon_after_the_start():
    with backends.Postgres() as postgres, backends.Redis() as redis:
        urls = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url()}
        with Server(workers=2, **urls) as server:
            deadline = time.monotonic() + 180
            while "auto_backups" not in server.log and time.monotonic() < deadline:
                time.sleep(0.2)
            assert server.log.count("Backed up to") == 1, server.log
            (backup,) = (server.folder / "backups").iterdir()
            assert backups.Manifest.of_backup(backup).migrations > 20
