import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from markupsafe import escape

from game.players.models import Player
from game.replays import uploads
from game.replays.models import MAX_UPLOADS, Upload
from game.rules import record_to_json
from tests.harness.factories import code_in, shown_cards, table
from tests.replays.matches import resigned, states_of, whole_record, work

RECORD = record_to_json(whole_record())
SHORT = RECORD | {"moves": RECORD["moves"][:4]}


def paste(guest, *documents, **options):
    return guest.post("/replay/", {"text": "\n".join(map(json.dumps, documents))}, **options)


def send(guest, content):
    return guest.post("/replay/", {"file": SimpleUploadedFile("acta.json", content)})


def test_a_downloaded_record_replays_with_its_names_and_its_ending(ana, luis, rosa):
    code = resigned(luis, ana, luis)
    page = rosa.read(send(rosa, ana.get(f"/t/{code}/record.json").content).url + "?step=99")
    assert shown_cards(page) == shown_cards(ana.read(f"/t/{code}/replay/?step=99"))
    assert "Ana lays" in page
    assert "Luis resigned." in page


def test_a_players_own_data_gives_its_latest_records_and_says_so(ana, luis, rosa):
    resigned(luis, ana, luis)
    ana.post("/play/")
    download = ana.download()
    assert "Luis resigned." in rosa.read(send(rosa, download.encode()).url + "?step=99")

    data = json.loads(download)
    data["matches"][:0] = [{"record": RECORD}] * 400 + [{"record": SHORT}] * (MAX_UPLOADS - 1)
    page = rosa.read(send(rosa, json.dumps(data).encode()).url)
    assert "420 records. These are the latest 20." in page
    assert "The matches are listed under this form." in page
    assert page.count('class="listing"') == 2


def test_the_download_of_a_keen_player_can_be_uploaded(ana):
    data = json.dumps({"matches": [{"record": RECORD, "said": ["x" * 1000]}] * 5000}).encode()
    assert len(data) > 8_000_000
    assert "5000 records. These are the latest 20." in ana.read(send(ana, data).url)


def test_pasted_text_has_a_smaller_limit_than_a_file(ana):
    response = ana.post("/replay/", {"text": " " * 4_200_000})
    assert (response.status_code, "the limit is 4 MB" in response.text) == (413, True)


def test_a_number_written_as_a_spreadsheet_writes_it_is_kept(ana):
    paste(ana, SHORT | {"levels": [3.0, " 5"], "resigned": "1"})
    assert Upload.objects.get().document.items() >= {"levels": [3, 5], "resigned": 1}.items()


def test_without_javascript_asking_for_a_review_keeps_the_move(ana):
    path = paste(ana, SHORT).url
    for form in re.findall(r'review/">(.*?)</form>', ana.read(f"{path}?move=3"), re.S) or [""]:
        fields = dict(re.findall(r'name="(\w+)" value="(.*?)"', form))
        assert "?move=3&" in ana.post(f"{path}review/", fields).url


def test_a_bare_record_that_stops_early_says_so(ana):
    page = ana.read(paste(ana, SHORT).url + "?step=99")
    assert "Player 1" in page
    assert "The record stops here" in page


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it_is_the_same_record(ana, encoding):
    text = json.dumps(RECORD | {"moves": [f" {m.upper()} " for m in RECORD["moves"]]}, indent=2)
    assert send(ana, text.replace("\n", "\r\n").encode(encoding)).url == paste(ana, RECORD).url
    assert Upload.objects.get().document["moves"] == RECORD["moves"]


def test_a_record_copied_from_a_chat_with_its_code_marks_is_the_same_record(ana):
    fenced = f"```json\n{json.dumps(SHORT)}\n```\n"
    assert ana.post("/replay/", {"text": fenced}).url == paste(ana, SHORT).url


def test_it_can_be_reviewed_checked_and_tried_again(ana):
    path = paste(ana, SHORT).url
    ana.post(f"{path}review/")
    work()
    assert "Accuracy" in ana.read(path)
    assert "This match was uploaded" in ana.read(f"{path}fairness/")
    again = code_in(ana.post(f"{path}retry/", {"move": 3}).url)
    assert table(again).snapshot.state == states_of(whole_record())[2]


def test_it_opens_only_for_whoever_brought_it(ana, luis):
    path = paste(ana, SHORT).url
    for response in (luis.get(path), luis.get(f"{path}fairness/"), luis.post(f"{path}retry/")):
        assert response.status_code == 404
    assert path in ana.read("/replay/")
    assert path not in luis.read("/replay/")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("  ", "Choose a file, or paste a record."),
        ("hola", "A JSON object was expected"),
        (json.dumps(RECORD)[:-20], "cannot be read"),
        (json.dumps(RECORD | {"seed": "12"}), "64 hexadecimal digits"),
        (json.dumps(RECORD | {"seats": 3}), "seats"),
        (json.dumps(SHORT | {"moves": SHORT["moves"] * 2}), "Move 5"),
        (json.dumps(RECORD | {"moves": ["Ao"] * (uploads.MAX_MOVES + 1)}), "up to 2000 moves"),
        (json.dumps(SHORT) + json.dumps(SHORT | {"dealer": 7}), "Record 2: "),
        (json.dumps(SHORT) * (MAX_UPLOADS + 1), "too many records"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_record_is_refused_with_its_cause_and_stays_in_the_form(ana, text, cause):
    response = ana.post("/replay/", {"text": text})
    assert response.status_code == 400
    assert cause in response.text
    assert f">{escape(text)}</textarea>" in response.text
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    "content", [b"", b"\x89PNG\r\n\x1a\n\x00\xff", b"[" * 9000, b'{"a":' * 9000]
)
def test_a_file_that_is_no_record_gets_a_message(ana, content):
    response = send(ana, content)
    assert (response.status_code, 'id="file-error"' in response.text) == (400, True)


def test_the_cause_is_given_in_spanish(ana):
    broken = SHORT | {"moves": SHORT["moves"] * 2}
    assert "Jugada 5" in paste(ana, broken, headers={"Accept-Language": "es"}).text


@pytest.mark.parametrize(
    "extras",
    [
        {"names": "Ana", "levels": {"0": 1}, "resigned": "yes"},
        {"names": [None, 7], "levels": [True, 99], "resigned": 5},
        {"names": ["\x00\ud800", " "], "levels": [[], 1.5], "resigned": []},
    ],
)
def test_extras_that_make_no_sense_are_left_out(ana, extras):
    assert paste(ana, SHORT | extras).url == paste(ana, SHORT).url


def test_several_records_are_listed_and_only_the_latest_are_kept(ana):
    first = paste(ana, SHORT).url
    many = [RECORD | {"moves": RECORD["moves"][: 5 + n]} for n in range(MAX_UPLOADS)]
    assert paste(ana, *many).url == "/replay/"
    assert ana.read("/replay/").count('class="listing"') == MAX_UPLOADS
    assert ana.get(first).status_code == 404
