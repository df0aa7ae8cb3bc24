import gzip
import json
import re

from django.apps import apps

from game.daily.models import Attempt
from game.players.identity import KEYS_COOKIE
from game.players.models import Player
from game.players.signing import signed
from game.rules import record_from_json, record_to_json
from game.tables.models import Match
from tests.harness.factories import SEED, advance, code_in, deal, table
from tests.replays.matches import finished, reviewed, whole_record

SECRET = "5e" * 32


def upload(guest):
    return guest.post("/replay/", {"text": json.dumps(record_to_json(whole_record()))}).url


def test_the_download_has_everything_and_its_records_replay(ana, luis):
    code = deal(ana, luis)
    ana.act(code, "say", text="¡Qué suerte!")
    luis.act(code, "say", text="Ya verás")
    advance(code)
    reviewed(code)
    upload(ana)
    ana.post("/daily/")
    ana.post("/settings/", {"deck": "french"})
    ana.post("/play/", {"rules": "quito", "partner": 5})
    ana.invite(rules="sencillo", clock=60)
    response = ana.get("/me/data.json")
    data = json.loads(text := response.getvalue().decode())
    assert data["last_choices"] == {
        "play": {"rules": "quito", "partner": "5"},
        "invite": {"rules": "sencillo", "clock": "60"},
    }
    assert response["Content-Disposition"].startswith("attachment")
    assert (data["name"], data["settings"]["deck"]) == ("Ana", "french")
    match = data["matches"][0]
    assert record_from_json(match["record"]) == whole_record()
    assert (match["said"], match["accuracy"]) == (["¡Qué suerte!"], 100)
    assert record_from_json(data["uploads"][0]) == whole_record()
    assert len(data["daily"]["attempts"]) == 1
    assert str(luis.id) not in text


def test_an_unfinished_match_gives_away_no_seed_and_no_card(ana, luis):
    advance(deal(ana, luis, seed=SECRET), 3)
    ana.post("/daily/")
    ana.invite()
    text = ana.download()
    assert len(json.loads(text)["matches"]) == 3
    for seed in Match.objects.values_list("seed", flat=True):
        assert seed not in text
    assert re.findall(r'"[A2-7JQK][oceb]\b', text) == []


def test_the_download_streams_compressed_and_has_every_match_whole(ana, luis):
    codes = [advance(deal(ana, luis, seed=f"{n:064x}"), 3).code for n in range(12)]
    for code in codes[::2]:
        luis.act(code, "resign")
    response = ana.get("/me/data.json", headers={"Accept-Encoding": "gzip"})
    pieces = list(response.streaming_content)
    matches = json.loads(gzip.decompress(b"".join(pieces)))["matches"]
    assert len(pieces) > 3
    assert [each["code"] for each in matches] == codes
    records = [ana.get(f"/t/{code}/record.json").json() for code in codes[::2]]
    assert [each["record"] for each in matches if "record" in each] == records


def test_the_download_leaves_out_a_daily_deal_that_is_closed_to_the_player(ana):
    code = code_in(ana.post("/daily/").url)
    advance(code)
    assert "record" in json.loads(ana.download())["matches"][0]
    Attempt.objects.update(counted=False)
    assert ana.get(f"/t/{code}/record.json").status_code == 403
    assert Match.objects.get().seed not in ana.download()


def test_a_visitor_with_nothing_gets_an_empty_download_and_no_row(ana):
    assert json.loads(ana.download())["matches"] == []
    assert not Player.objects.exists()


def test_nothing_is_deleted_without_confirming(ana):
    finished(ana, 3)
    assert "cannot be undone" in ana.read("/me/delete/?confirm=on")
    assert "Nothing was deleted" in ana.post("/me/delete/").text
    assert (Player.objects.count(), Match.objects.count()) == (1, 1)


def test_deleting_leaves_no_row_of_someone_who_played_alone(ana):
    code = finished(ana, 3)
    reviewed(code)
    ana.post(f"/t/{code}/replay/retry/")
    ana.post(f"{upload(ana)}review/")
    advance(code_in(ana.post("/daily/").url))
    page = ana.post("/me/delete/", {"confirm": "on"}, follow=True).text
    assert "Your data has been deleted." in page
    assert ana.cookies[KEYS_COOKIE].value != signed(ana.id)
    left = {
        m.__name__
        for m in apps.get_models()
        if m.__module__.startswith("game.") and m.objects.exists()
    }
    assert left <= {"Day", "MarginCount"}


def test_other_peoples_matches_stay_whole_without_the_name(ana, luis):
    over, going = finished(ana, luis), deal(ana, luis, seed=SECRET)
    reviewed(over)
    again = code_in(luis.post(f"/t/{over}/replay/retry/").url)
    ana.post("/me/delete/", {"confirm": "on"})

    paths = [f"/t/{over}/{part}" for part in ("", "replay/", "replay/fairness/", "record.json")]
    for path in (*paths, f"/t/{going}/", f"/t/{again}/", "/me/", "/me/data.json"):
        response = luis.get(path)
        assert response.status_code == 200
        assert not re.search(r"\bAna\b", response.getvalue().decode())
    assert record_from_json(luis.get(f"/t/{over}/record.json").json()).seed == SEED
    assert Match.objects.get(code=over).record() == whole_record()
    assert "Accuracy" in luis.read(f"/t/{over}/replay/")
    assert table(going).turn is not None
