from django.urls import URLPattern, URLResolver, include, path

from .views import entrants, games, organising, pages, scorekeeper

_ENTRANT = [
    path("", entrants.entrant, name="tournament-entrant"),
    path("rename/", entrants.rename, name="tournament-rename"),
    path("replace/", entrants.replace_player, name="tournament-replace"),
    path("remove/", entrants.remove, name="tournament-remove"),
    path("withdraw/", entrants.withdraw, name="tournament-withdraw"),
    path("bring-back/", entrants.bring_back, name="tournament-bring-back"),
]
_GAME = [
    path("", games.game, name="tournament-game"),
    path("result/", games.result, name="tournament-result"),
    path("reopen/", games.reopen, name="tournament-reopen"),
    path("play/", games.play, name="tournament-play"),
    path("keep-score/", games.keep_score, name="tournament-keep-score"),
    path("call-off/", games.call_off, name="tournament-call-off"),
]
_TOURNAMENT: list[URLPattern | URLResolver] = [
    path("", pages.tournament, name="tournament"),
    path("tv/", pages.television, name="tournament-tv"),
    path("print/", pages.printable, name="tournament-print"),
    path("champion/", pages.champion, name="tournament-champion"),
    path("log/", pages.log, name="tournament-log"),
    path("state.json", pages.state, name="tournament-state"),
    path("results.csv", pages.results, name="tournament-csv"),
    path("start/", organising.start, name="tournament-start"),
    path("settings/", organising.settings, name="tournament-settings"),
    path("signing-up/", organising.signing_up, name="tournament-signing-up"),
    path("delete/", organising.delete, name="tournament-delete"),
    path("slips/", organising.slips, name="tournament-slips"),
    path("organise/", organising.take_over, name="tournament-take-over"),
    path("organise/<str:key>/", organising.join, name="tournament-organise"),
    path("sign-up/", entrants.sign_up, name="tournament-sign-up"),
    path("join/<str:key>/", entrants.join, name="tournament-join"),
    path("entrants/", entrants.index, name="tournament-entrants"),
    path("entrants/<int:number>/", include(_ENTRANT)),
    path("games/<int:number>/", include(_GAME)),
]
urlpatterns = [
    path("tournaments/", organising.index, name="tournaments"),
    path("tournaments/reading/", organising.reading, name="tournament-reading"),
    path("tournaments/<str:code>/", include(_TOURNAMENT)),
    path("t/<str:code>/tournament/", games.from_table, name="table-tournament"),
    path("scorekeeper/", scorekeeper.index, name="scorekeeper"),
    path("scorekeeper/<str:code>/", scorekeeper.sheet, name="sheet"),
    path("scorekeeper/<str:code>/hand-in/", scorekeeper.hand_in, name="sheet-hand-in"),
]
