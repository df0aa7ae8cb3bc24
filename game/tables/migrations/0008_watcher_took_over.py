"""Marks the watchers who took over a seat, which only the matches' notes recorded before."""

from typing import Any

from django.db import migrations, models


def mark_takeovers(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    watchers = apps.get_model("tables", "Watcher").objects.using(alias)
    for watcher in watchers.exclude(seat=None).select_related("match"):
        # A note is [number, ply, type, seat, by, watcher id, seconds].
        events = [(note[2], note[5]) for note in watcher.match.notes if note[3] == watcher.seat]
        if ("took_seat", watcher.pk) in events:
            later = {kind for kind, _ in events[events.index(("took_seat", watcher.pk)) :]}
            watcher.took_over, watcher.holds = True, not later & {"left", "out_of_time"}
            watcher.save(using=alias)


class Migration(migrations.Migration):
    dependencies = [("tables", "0007_rename_onlooker_to_watcher")]

    operations = [
        migrations.AddField(
            "Watcher",
            "took_over",
            models.BooleanField(default=False, help_text="under their own name; not borrowed"),
        ),
        migrations.RunPython(mark_takeovers, migrations.RunPython.noop),
    ]
