import re
import subprocess
import sys

import pytest

from game.rules import Dealt, replay
from tests.harness.factories import SEED, advance, deal
from tests.replays.matches import finished, whole_record


def code_named(name, page):
    return re.search(rf'<code id="{name}">(.*?)</code>', page, re.S)[1]


def run(program):
    return subprocess.run([sys.executable, "-I", "-c", program], capture_output=True, text=True)


def cards_dealt(record):
    """For each hand, the cards that the seats were seen to get, in the order of dealing."""
    hands = {}
    for state, events in replay(record):
        if any(isinstance(event, Dealt) for event in events):
            seats = [(state.dealer + 1 + step) % state.seats for step in range(state.seats)]
            hands.setdefault(state.hand_number, []).extend(c for s in seats for c in state.hands[s])
    return hands


def test_the_fingerprint_is_the_one_that_the_table_showed_before_the_first_card(ana):
    code = deal(ana, 3)
    promised = code_named("fingerprint", ana.page(code))
    advance(code)
    page = ana.read(f"/t/{code}/replay/fairness/")
    assert code_named("fingerprint", page) == promised
    assert f'fingerprint = "{promised}"' in code_named("program", page)
    assert code_named("seed", page) == SEED


def test_a_player_is_called_you_and_a_stranger_reads_their_name(ana, luis):
    path = f"/t/{advance(deal(ana, 3)).code}/replay/fairness/"
    assert "<bdi>You</bdi>" in ana.read(path) and "Ana" not in ana.read(path)
    assert "<bdi>Ana</bdi>" in luis.read(path) and "you deal" not in luis.read(path)


@pytest.mark.parametrize(("seats", "rules"), [(2, "clasico"), (4, "quito")])
def test_the_program_prints_the_cards_that_were_really_dealt(ana, seats, rules):
    page = ana.read(f"/t/{finished(ana, *[3] * (seats - 1), rules=rules)}/replay/fairness/")
    lines = [line.split() for line in run(code_named("program", page)).stdout.splitlines()]
    dealt = cards_dealt(whole_record(seats, rules))
    assert [int(line[0]) for line in lines] == list(dealt)
    for number, *stock in lines:
        assert stock[: len(dealt[int(number)])] == dealt[int(number)]
    assert re.findall(r"<code>(\w\w)</code>", page) == [card for line in lines for card in line[1:]]


def test_the_program_stops_at_a_seed_that_was_changed(ana):
    program = code_named("program", ana.read(f"/t/{finished(ana, 3)}/replay/fairness/"))
    done = run(program.replace(SEED, "41" + SEED[2:]))
    assert (done.returncode, done.stdout) == (1, "")
