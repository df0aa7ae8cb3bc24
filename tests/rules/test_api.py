import pytest
from django.test import Client

POSITION = {
    "rules": "clasico",
    "mesa": ["3e", "4b", "Jc"],
    "hand": ["7o"],
    "last": "4b",
    "score": 0,
}
CAPTURE = {
    "move": "7o:3e+4b",
    "takes": ["3e", "4b", "Jc"],
    "caida": False,
    "limpia": True,
    "points": 2,
}


def post(name, data, **options):
    client = Client(enforce_csrf_checks=True)
    return client.post(f"/api/v1/{name}", data, content_type="application/json", **options)


def test_moves_need_no_cookie_and_set_none():
    response = post("moves", POSITION)
    assert response.json() == {"moves": [CAPTURE | {"withheld": ["addition_is_no_caida"]}]}
    assert not response.cookies


def test_a_legal_move_may_be_written_loosely():
    answer = post("validate", POSITION | {"move": " 7O : 4B + 3e"}).json()
    assert answer.items() >= (CAPTURE | {"legal": True}).items()


@pytest.mark.parametrize(
    ("language", "message"),
    [
        ("en", "Your 7 can capture, so it must."),
        ("es", "Tu 7 puede levantar, así que tiene que hacerlo."),
    ],
)
def test_a_refusal_has_a_reason_and_a_sentence(language, message):
    answer = post("validate", POSITION | {"move": "7o"}, headers={"Accept-Language": language})
    assert answer.json() == {"legal": False, "reason": "must_capture", "message": message}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("{", "not valid JSON"),
        ([], "JSON object"),
        ({"mesa": []}, '"hand" is missing'),
        (POSITION | {"hand": ["8o"]}, "'8o' is not a card"),
        (POSITION | {"hand": ["3e"]}, "3e is given twice"),
        (POSITION | {"mesa": ["4b", "4c"]}, "two cards of one rank"),
        (POSITION | {"last": "Ko"}, "must be on the mesa"),
        (POSITION | {"score": True}, '"score"'),
        (POSITION | {"rules": "lima"}, "clasico, sencillo, quito"),
        (POSITION | {"rules": {"rondas": 2}}, "no option called 'rondas'"),
        (POSITION, '"move" is missing'),
    ],
)
def test_bad_input_gets_400_and_its_cause(data, cause):
    response = post("validate", data)
    assert response.status_code == 400
    assert cause in response.json()["error"]
