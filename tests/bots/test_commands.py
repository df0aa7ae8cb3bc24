import io
import json
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from game.bots.arena import Contestant, elo, play_pairs, summarize
from game.bots.choose import choose_move
from game.bots.protocol import MAX_LINE_BYTES, answer_lines
from game.rules import PRESETS, view_to_json

from .games import view_after

VIEW = view_to_json(view_after("3e 4b", "7o Jc 2e 2b"))
LINE = json.dumps(VIEW).encode()
ANSWER = {"move": "7o:3e+4b"}


def answers(source, level):
    lines = answer_lines(source, lambda view: {"move": str(choose_move(view, level))})
    return map(json.loads, lines)


def test_the_engine_answers_each_line_before_the_next_is_sent(tmp_path, monkeypatch):
    monkeypatch.setenv("CUARENTA_DATA_DIR", str(tmp_path))
    command = [sys.executable, Path(__file__).parents[2] / "manage.py", "engine", "--level", "7"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as engine:
        for line, key in [(LINE, "move"), (b"{", "error"), (LINE, "move")]:
            engine.stdin.write(line + b"\n")
            engine.stdin.flush()
            assert list(json.loads(engine.stdout.readline())) == [key]
    assert engine.returncode == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"hola", "not JSON"),
        (b"\xff\xfe", "not UTF-8"),
        (b"[" * 50_000, "nested"),
        (b"x" * 3 * MAX_LINE_BYTES, "at most"),
        (b"[]", "object"),
        (json.dumps(VIEW | {"hand": ["9z"]}).encode(), "9z"),
        (json.dumps(VIEW | {"hand": []}).encode(), "hand"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_gets_its_cause_and_the_engine_goes_on(line, cause):
    error, answer = answers(io.BytesIO(line + b"\n" + LINE), 5)
    assert cause in error["error"]
    assert answer == ANSWER


def test_a_byte_order_mark_blank_lines_and_crlf_just_work():
    source = io.BytesIO(b"\xef\xbb\xbf" + LINE + b"\r\n\r\n" + LINE + b"\r\n")
    assert list(answers(source, 5)) == [ANSWER, ANSWER]


def test_by_eye_the_engine_claims_and_is_asked_again():
    plays, hand = "3e Jc 4b Qe 7o:3e+4b/0", "Ao 2c 5e"
    options = {"by_eye": True, "caida_en_ronda": 10, "zapatero_ends_match": True}
    views = [view_after(each, hand, **options) for each in (plays, f"{plays} !Jc+Qe")]
    lines = "\n".join(json.dumps(view_to_json(view)) for view in views)
    claim, card = answers(io.BytesIO(lines.encode()), 7)
    assert claim == {"move": "!Jc+Qe"}
    assert card["move"] in hand.split()


@pytest.mark.parametrize("seats", [2, 4])
def test_a_player_splits_every_pair_with_itself(seats):
    first, second = (Contestant(lambda view: choose_move(view, 2)) for _ in range(2))
    assert list(play_pairs(first, second, PRESETS["quito"], seats, "x", 4)) == [1] * 4


def test_the_interval_is_by_pairs_and_a_short_sweep_is_not_certain():
    result = summarize([2] * 200 + [1] * 200 + [0] * 100)
    assert (result.chicas, result.share) == (1000, 0.6)
    assert (result.low, result.high) == pytest.approx((0.567, 0.633), abs=0.001)
    assert summarize([2, 2]).low < 0.5
    assert [round(elo(share)) for share in (0.25, 0.5, 0.76)] == [-191, 0, 200]


def test_the_arena_reports_each_step():
    out = io.StringIO()
    call_command("arena", "5", "1", "2", "--pairs=5", "--rules=Clásico", stdout=out)
    first, second = out.getvalue().splitlines()
    assert first.startswith("level 5 against 1: ")
    assert "of 10 chicas (95%: " in first
    assert "Elo +" in first
    assert second.startswith("level 1 against 2: ")


def test_the_arena_plays_under_options():
    out, options = io.StringIO(), '{"by_eye": true, "caida_en_ronda": 4}'
    call_command("arena", "4", "1", "--pairs=2", "--options", options, stdout=out)
    assert "of 4 chicas" in out.getvalue()


@pytest.mark.parametrize(
    ("options", "cause"),
    [("by_eye", "JSON object"), ('{"by_ear": true}', "by_ear"), ('{"ronda": 3}', "ronda")],
)
def test_the_arena_names_what_is_wrong_with_its_options(options, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("arena", "2", "1", "--options", options)


@pytest.mark.parametrize("arguments", [["7"], ["7", "8"], ["2", "1", "--pairs=0"]])
def test_the_arena_refuses_what_it_cannot_play(arguments):
    with pytest.raises(CommandError):
        call_command("arena", *arguments)
