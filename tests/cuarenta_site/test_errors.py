from django.conf import settings
from django.test import Client

from tests.harness.factories import SEED, deal, shown_cards


def test_defaults_are_safe(ana):
    headers = ana.get("/").headers
    assert {part.split()[1] for part in headers["Content-Security-Policy"].split(";")} == {"'self'"}
    assert headers["Cache-Control"] == "no-store"
    key = settings.DATA_DIR / "secret_key"
    assert (key.read_text(), key.stat().st_mode & 0o077) == (settings.SECRET_KEY, 0)


def test_a_crash_shows_a_styled_page_and_no_card(ana, monkeypatch):
    code = deal(ana, 1)
    monkeypatch.setattr(
        "game.tables.views.responses.build_match_scene", lambda table, *rest: [][table]
    )
    ana.raise_request_exception = False
    response = ana.get(f"/t/{code}/", headers={"Accept-Language": "es"})
    assert response.status_code == 500
    assert "Tu partida está a salvo" in response.text
    assert SEED not in response.text
    assert not shown_cards(response.text)


def test_an_expired_form_says_so(db):
    assert "was open too long" in Client(enforce_csrf_checks=True).post("/play/").text


def test_opening_the_address_of_a_form_says_what_it_is(ana):
    response = ana.get("/play/")
    assert (response.status_code, response["Allow"]) == (405, "POST")
    assert "cannot be opened by itself" in response.text


def test_a_wrong_host_tells_the_operator_which_setting_to_write_and_where(db, caplog):
    assert "another address" in Client().get("/", headers={"Host": "elsewhere.example"}).text
    (record,) = caplog.records
    assert not record.exc_info
    for words in ("elsewhere.example", "CUARENTA_URL", str(settings.SETTINGS_FILE)):
        assert words in record.getMessage()
