import json
import subprocess
from io import BytesIO

import pytest

from game.rules import Record, RulesError, Ruleset, record_to_json
from game.rules.audit import audit
from game.rules.record_files import MAX_RECORD_CHARS, read_records
from tests.harness.factories import find_moment
from tests.harness.server import CUARENTA

MATCH = find_moment(lambda state, _: state.winner is not None and "a" in state.seed)
RECORD = record_to_json(Record(Ruleset(), 2, 1, MATCH["seed"], MATCH["moves"])) | {"by": "Ñaña {"}
LINE, PRETTY = json.dumps(RECORD, ensure_ascii=False), json.dumps(RECORD, indent=2)


def reports(data):
    data = data.encode() if isinstance(data, str) else data
    return [audit(document) for document in read_records(BytesIO(data))]


def test_a_finished_record_gives_its_chicas_and_an_early_stop_no_winner():
    (whole,) = reports(LINE)
    (chica,) = whole["chicas"]
    assert chica["scores"][whole["winner"]] >= 40
    early = audit(RECORD | {"moves": RECORD["moves"][:-1]})
    assert (early["chicas"], early["winner"]) == ([], None)


@pytest.mark.parametrize(
    ("data", "count"),
    [
        (PRETTY, 1),
        (json.dumps(RECORD, indent=0), 1),
        ("\ufeff" + PRETTY.replace("\n", "\r\n"), 1),
        (f"\n\n{LINE}\r\n\r\n\ufeff{LINE}\r{LINE}", 3),
        (PRETTY + PRETTY, 2),
        (json.dumps([RECORD, RECORD], indent=1), 2),
        (LINE.upper(), 1),
        (PRETTY.upper(), 1),
        (("\ufeff" + PRETTY).encode("utf-16-be"), 1),
        (LINE.encode("utf-16"), 1),
        (LINE.encode("cp1252"), 1),
        (json.dumps(RECORD | {"rules": " Clásico"}), 1),
        (f"```json\n{PRETTY}\n```\n", 1),
        (
            json.dumps(
                RECORD | {"seats": 2.0, "dealer": "1", "rules": {"ronda": "4", "falla": 0.0}}
            ),
            1,
        ),
        (LINE.replace('o"', 'ｏ"', 3), 1),
    ],
    ids=range(15),
)
def test_a_record_is_read_however_it_was_saved(data, count):
    assert reports(data) == [audit(RECORD)] * count


def test_the_first_bad_move_is_named():
    moves = list(RECORD["moves"])
    bad = next(number for number, move in enumerate(moves) if ":" in move)
    moves[bad], moves[-1] = moves[bad][:2], "nonsense"
    report = audit(RECORD | {"moves": moves})
    assert (report["move"], report["reason"]) == (bad + 1, "must_capture")
    assert report["error"].startswith(f"Move {bad + 1} ")


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (LINE[:200], "not valid JSON"),
        (LINE[: LINE.index("[") + 1], "not valid JSON"),
        (PRETTY[:300], "not valid JSON"),
        ("x" * 300_000, "JSON object"),
        ("hello", "line 1"),
        ("[]", "JSON object"),
        ('{"x": "' + "x" * MAX_RECORD_CHARS + '"}', "longer than"),
        (json.dumps(RECORD | {"format": 2}), '"format"'),
        (json.dumps(RECORD | {"seed": "abc"}), "64 hexadecimal"),
        (json.dumps(RECORD | {"dealer": 2}), '"dealer"'),
        (json.dumps(RECORD | {"rules": {"ronda": 3}}), "0, 2, 4"),
        (json.dumps(RECORD | {"moves": [*RECORD["moves"], "7o"]}), "already over"),
    ],
    ids=range(12),
)
def test_a_bad_record_names_its_cause_and_the_next_is_still_read(bad, cause):
    first, second = reports(f"{bad}\n{LINE}\n")
    assert cause in first["error"]
    assert second == audit(RECORD)


def test_an_array_on_one_line_is_read_to_its_end_wherever_its_strings_fall():
    records = [RECORD | {"by": '\\"}' * (number % 300)} for number in range(2000)]
    records[700] |= {"by": '\\"{' * 90_000}
    data = json.dumps(records).encode()
    assert len(data) > 2 * MAX_RECORD_CHARS
    assert list(read_records(BytesIO(data))) == records


def test_what_is_wrong_in_such_an_array_hides_no_record_in_silence():
    too_long = {"x": "x" * MAX_RECORD_CHARS}
    found = reports(json.dumps([None, RECORD, too_long, "7o", RECORD]))
    assert ["error" in each for each in found] == [True, False, True, True, False]
    found = reports(f"[{LINE}, {LINE[:-1]}, {LINE}, {LINE}]")
    assert ["error" in each for each in found] == [False, True, False, False]


@pytest.mark.parametrize("size", [1, 7, 150])
def test_the_result_does_not_depend_on_where_the_file_is_split(monkeypatch, size):
    data = f"{LINE}\n{LINE[:300]}\nnull\n{PRETTY}\n[{LINE}, {LINE[:-1]}, {LINE}]"
    expected = reports(data)
    assert sum("error" not in report for report in expected) == 4
    monkeypatch.setattr("game.rules.record_files._CHUNK_BYTES", size)
    assert reports(data) == expected


def test_an_object_that_never_ends_is_refused_at_the_limit(monkeypatch):
    monkeypatch.setattr("game.rules.record_files.MAX_DOWNLOAD_CHARS", 100_000)
    first, second = reports('{"matches": ["' + "x" * 500_000 + f"\n{LINE}")
    assert "longer than 100000" in first["error"]
    assert second == audit(RECORD)


def test_a_data_download_stands_for_its_records():
    matches = [{"code": "ABC", "moves_played": 3}, *[{"record": RECORD}] * 2000]
    download = {"name": "Ana", "matches": matches, "uploads": [RECORD]}
    assert list(read_records(BytesIO(json.dumps(download).encode()))) == [RECORD] * 2001
    (empty,) = read_records(BytesIO(json.dumps({"matches": matches[:1]}).encode()))
    assert isinstance(empty, RulesError) and "no finished match" in str(empty)


@pytest.mark.parametrize("between", ["\n", ", "])
def test_records_are_read_one_at_a_time(between):
    file = BytesIO(f"{LINE}{between}".encode() * 2000)
    documents = read_records(file)
    assert next(documents) == RECORD
    assert file.tell() < 100_000


def test_the_command_prints_a_line_for_each_and_exits_with_1_after_a_bad_one():
    done = subprocess.run(
        [CUARENTA, "audit", "-"], input=f"{{}}\n{LINE}".encode(), capture_output=True
    )
    assert ["error" in json.loads(line) for line in done.stdout.splitlines()] == [True, False]
    assert done.returncode == 1
