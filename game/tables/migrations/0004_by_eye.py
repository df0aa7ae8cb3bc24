from collections import Counter
from typing import Any

from django.db import migrations, models

from game.rules import Played, Record, RulesError, parse_rules, replay


def leave_out_stand_ins(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("tables", "Match").objects.using(schema_editor.connection.alias)
    # So far only friends have had clocks and stand-ins.
    helped = matches.filter(status="finished", kind="friends", moves__by_bot=True)
    for key in set(helped.values_list("pk", flat=True)):
        match = matches.get(pk=key)
        moves, by_bot = zip(*match.moves.order_by("ply").values_list("text", "by_bot"), strict=True)
        record = Record(parse_rules(match.rules), match.size, match.first_dealer, match.seed, moves)
        try:
            firsts = [events[0] for _state, events in replay(record)][1:]
        except RulesError:
            continue
        pairs = zip(firsts, by_bot, strict=True)
        own = [event for event, bot in pairs if isinstance(event, Played) and not bot]
        caidas = Counter(event.seat for event in own if event.play.caida)
        limpias = Counter(event.seat for event in own if event.play.limpia)
        for seat in range(match.size):
            people = match.seats.filter(number=seat, level=None)
            people.update(caidas=caidas[seat], limpias=limpias[seat])


class Migration(migrations.Migration):
    dependencies = [("tables", "0003_portraits")]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="missed",
            field=models.PositiveSmallIntegerField(default=0, help_text="cards, by eye"),
        ),
        migrations.AddField(
            model_name="seat",
            name="claimed",
            field=models.PositiveSmallIntegerField(default=0, help_text="cards, by eye"),
        ),
        migrations.AlterField(
            model_name="loggedmove", name="text", field=models.CharField(max_length=32)
        ),
        migrations.RunPython(leave_out_stand_ins, migrations.RunPython.noop),
    ]
