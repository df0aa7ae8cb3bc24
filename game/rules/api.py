"""The HTTP API that lists and validates moves. It needs no cookie and no CSRF token."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, JsonResponse
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from .error_messages import translate_error
from .errors import IllegalMove, RulesError
from .json_fields import JsonFields, parse_json
from .notation import Claim, parse_move_or_claim
from .position import Position, position_from_json
from .scoring import Play

Json = dict[str, Any]


def _endpoint(answer: Callable[[object], Json]) -> Callable[[HttpRequest], JsonResponse]:
    @csrf_exempt
    def view(request: HttpRequest) -> JsonResponse:
        if request.method != "POST":
            error = {"error": _("Send the position as JSON, with POST.")}
            return JsonResponse(error, status=405, headers={"Allow": "POST"})
        try:
            return JsonResponse(answer(parse_json(request.body)))
        except RulesError as refusal:
            return JsonResponse({"error": translate_error(refusal)}, status=400)

    return view


def _serialize_play(play: Play, position: Position) -> Json:
    missed = {"missed": [str(claim) for claim in play.missed]} if position.rules.by_eye else {}
    return {
        "move": str(play.move),
        "takes": play.takes,
        "caida": play.caida,
        "limpia": play.limpia,
        "points": play.points,
        "withheld": play.withheld,
        **missed,
    }


def _serialize_claim(claim: Claim) -> Json:
    pays_nothing = {"caida": False, "limpia": False, "points": 0, "withheld": [], "missed": []}
    return {"move": str(claim), "takes": claim.cards, **pays_nothing}


def _moves(data: object) -> Json:
    position = position_from_json(data)
    answer = {"moves": [_serialize_play(play, position) for play in position.legal_plays()]}
    if position.rules.by_eye:
        answer["claims"] = [_serialize_claim(claim) for claim in position.claims]
    return answer


def _validate(data: object) -> Json:
    position = position_from_json(data)
    move = JsonFields(data).read("move", parse_move_or_claim)
    try:
        if isinstance(move, Claim):
            position.validate_claim(move)
            return {"legal": True, **_serialize_claim(move)}
        return {"legal": True, **_serialize_play(position.validate(move), position)}
    except IllegalMove as refusal:
        return {"legal": False, "reason": refusal.reason, "message": translate_error(refusal)}


urlpatterns = [
    path("api/v1/moves", _endpoint(_moves), name="api-moves"),
    path("api/v1/validate", _endpoint(_validate), name="api-validate"),
]
