from typing import Any

from django.db import migrations, models

TYPES = {
    "Your table is ready, and waits for you.": "table_ready",
    "This table has closed.": "table_closed",
    "The host removed you from a table.": "removed_from_table",
    "%(name)s offers a rematch.": "rematch_offered",
    "%(name)s challenges you to a match.": "challenge",
    "%(name)s has opened the table of %(circle)s.": "circle_table_opened",
    "Looking for rivals…": "seeking",
    "Your rivals are here! You have %(seconds)s seconds to accept.": "rivals_found",
    "Your match has started.": "match_started",
    "You did not answer in time, so we stopped looking for rivals.": "seek_unanswered",
    "We stopped looking for rivals while you were away.": "seek_expired",
    "Your partner is waiting for you.": "partner_waiting",
    "Your partner has stopped looking with you.": "partner_left",
    "%(title)s: the draw has been made.": "draw_made",
    "%(title)s: your next game is ready.": "game_ready",
    "%(title)s: your rivals have sent a score for you to confirm.": "score_to_confirm",
    "%(title)s: a game awaits your decision.": "game_to_decide",
    "%(title)s: the game that you are playing no longer counts.": "game_cancelled",
}


def set_types(apps: Any, editor: Any) -> None:
    notices = apps.get_model("notifications", "Notice").objects.using(editor.connection.alias)
    for sentence, type in TYPES.items():
        notices.filter(text=sentence).update(type=type)


class Migration(migrations.Migration):
    dependencies = [("notifications", "0001_initial")]

    operations = [
        migrations.AddField(
            "notice",
            "type",
            models.CharField(default="", help_text="a NoticeType", max_length=32),
            preserve_default=False,
        ),
        migrations.RunPython(set_types),
        migrations.RemoveField("notice", "text"),
        migrations.RemoveField("notice", "label"),
        migrations.RemoveField("notice", "standing"),
    ]
