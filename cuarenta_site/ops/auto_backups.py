"""The backups that the site makes by itself in CUARENTA_BACKUP_DIR, and their rotation."""

import fcntl
import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.utils import timezone

from game.jobs.runner import Job

from . import backups, disk, subprocesses
from .backups import Manifest

logger = logging.getLogger(__name__)

INTERVAL, LATE_AFTER = timedelta(days=1), timedelta(hours=26)
DAILY_KEPT, WEEKLY_KEPT = 7, 4
START_DELAY_SECONDS, RETRY_SECONDS = 10, 3600

DAILY, BEFORE_UPGRADE = "auto", "before-upgrade"
# Files with other names are the operator's, and are never deleted.
_NAME = re.compile(rf"({DAILY}|{BEFORE_UPGRADE})-(\d{{8}}-\d{{6}})(-again)*\.zip")


@dataclass(frozen=True)
class Backup:
    path: Path
    kind: str
    made_at: datetime
    manifest: Manifest


class DailyBackup(Job):
    """Every worker runs this job. A file lock lets only one of them make the backup."""

    def __init__(self) -> None:
        super().__init__()
        self.has_waited = False

    def step(self) -> float:
        if not self.has_waited:
            # Players reconnect just after a start, and that needs the processor first.
            self.has_waited = True
            return START_DELAY_SECONDS
        try:
            with _lock(fcntl.LOCK_EX | fcntl.LOCK_NB) as descriptor:
                disk.remove_leftovers(settings.DATA_DIR)
                disk.remove_leftovers(settings.BACKUP_DIR)
                try:
                    if _seconds_until_due() <= 0:
                        path = _new_path(DAILY)
                        # The child inherits the lock, because it can outlive this worker.
                        subprocesses.run_command("backup", str(path), pass_fds=[descriptor])
                        logger.info("Backed up to %s", path)
                finally:
                    rotate()
        except BlockingIOError:
            return 60
        except (CommandError, OSError) as error:
            logger.error("The automatic backup failed, and is tried again in an hour: %s", error)
            return RETRY_SECONDS
        return min(max(_seconds_until_due(), 60), RETRY_SECONDS)


def back_up_before_upgrade() -> Path:
    with _lock(fcntl.LOCK_EX):
        backups.write(path := _new_path(BEFORE_UPGRADE))
        rotate()
    return path


def latest() -> Backup | None:
    """The newest backup of the site's present database."""
    site, now = Manifest.of_site(), timezone.now()
    # A backup dated in the future, by a wrong clock, must not put off the next one.
    past = (backup for backup in _list_backups() if backup.made_at <= now)
    return next((backup for backup in past if site.is_same_database(backup.manifest)), None)


def rotate() -> None:
    """Deletes old backups. Each database is rotated separately, and keeps its newest for ever."""
    databases: list[list[Backup]] = []
    for backup in _list_backups():
        for group in databases:
            if group[0].manifest.is_same_database(backup.manifest):
                group.append(backup)
                break
        else:
            databases.append([backup])
    for group in databases:
        kept = _paths_to_keep(group)
        for backup in group:
            if backup.path not in kept:
                backup.path.unlink(missing_ok=True)


def _paths_to_keep(group: list[Backup]) -> set[Path]:
    """`group` is the backups of one database, newest first."""
    limit = timezone.now() - timedelta(days=settings.BACKUP_MAX_DAYS)
    recent = [backup for backup in group if backup.made_at > limit]
    daily = [backup for backup in recent if backup.kind == DAILY]
    upgrades = [backup for backup in recent if backup.kind == BEFORE_UPGRADE]

    last_of_day = {backup.made_at.date(): backup for backup in reversed(daily)}
    days = sorted(last_of_day, reverse=True)
    first_of_week = {day.isocalendar()[:2]: day for day in days[DAILY_KEPT:]}
    kept_days = days[:DAILY_KEPT] + list(first_of_week.values())[:WEEKLY_KEPT]
    # One for each schema, so that an upgrade that fails on every start does not fill the disk.
    last_of_schema = {backup.manifest.migrations: backup for backup in reversed(upgrades)}
    kept = [group[0], *(last_of_day[day] for day in kept_days), *last_of_schema.values()]
    return {backup.path for backup in kept}


def _list_backups() -> list[Backup]:
    """Newest first. The time is read from the name, because copying a file changes its own."""
    found = []
    for path in settings.BACKUP_DIR.glob("*.zip"):
        if (name := _NAME.fullmatch(path.name)) and (manifest := Manifest.of_backup(path)):
            made_at = timezone.make_aware(datetime.strptime(name[2], backups.TIME_FORMAT))
            found.append(Backup(path, name[1], made_at, manifest))
    return sorted(found, key=lambda backup: (backup.made_at, backup.path.stem), reverse=True)


def _seconds_until_due() -> float:
    last = latest()
    return (last.made_at + INTERVAL - timezone.now()).total_seconds() if last else 0


def _new_path(kind: str) -> Path:
    folder = settings.BACKUP_DIR
    if not folder.exists():
        folder.mkdir(mode=0o700, parents=True)
        if os.geteuid() == 0:
            # After `sudo cuarenta migrate`, the site's own user must still be able to write here.
            os.chown(folder, settings.DATA_DIR.stat().st_uid, -1)
    return backups.dated_path(folder, kind)


@contextmanager
def _lock(operation: int) -> Iterator[int]:
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor = os.open(settings.DATA_DIR / "backup.lock", os.O_RDONLY | os.O_CREAT, 0o644)
    try:
        fcntl.flock(descriptor, operation)
        yield descriptor
    finally:
        os.close(descriptor)
