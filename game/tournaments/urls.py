from django.urls import URLPattern, URLResolver, include, path

from .views import decisions, entrants, games, organisers, public

_ENTRANT = [
    path("", entrants.detail, name="tournament-entrant"),
    path("rename/", entrants.rename, name="tournament-rename"),
    path("replace/", entrants.replace_player, name="tournament-replace"),
    path("remove/", entrants.remove, name="tournament-remove"),
    path("withdraw/", entrants.withdraw, name="tournament-withdraw"),
    path("bring-back/", entrants.reinstate, name="tournament-reinstate"),
]
_GAME = [
    path("", games.detail, name="tournament-game"),
    path("result/", games.result, name="tournament-result"),
    path("reopen/", games.reopen, name="tournament-reopen"),
    path("play/", games.play, name="tournament-play"),
    path("call-off/", games.call_off, name="tournament-call-off"),
]
_TOURNAMENT: list[URLPattern | URLResolver] = [
    path("", public.detail, name="tournament"),
    path("tv/", public.television, name="tournament-tv"),
    path("print/", public.printable, name="tournament-print"),
    path("champion/", public.champion, name="tournament-champion"),
    path("log/", public.log, name="tournament-log"),
    path("state.json", public.state, name="tournament-state"),
    path("results.csv", public.results, name="tournament-csv"),
    path("start/", organisers.start, name="tournament-start"),
    path("settings/", organisers.settings, name="tournament-settings"),
    path("seeds/", decisions.seeds, name="tournament-seeds"),
    path("ties/", decisions.ties, name="tournament-ties"),
    path("rounds/", decisions.rounds, name="tournament-rounds"),
    path("remove-organiser/", organisers.remove_organiser, name="tournament-remove-organiser"),
    path("signing-up/", organisers.signing_up, name="tournament-signing-up"),
    path("delete/", organisers.delete, name="tournament-delete"),
    path("slips/", organisers.slips, name="tournament-slips"),
    path("organise/", organisers.take_over, name="tournament-take-over"),
    path("organise/<str:key>/", organisers.join, name="tournament-organise"),
    path("sign-up/", entrants.sign_up, name="tournament-sign-up"),
    path("join/<str:key>/", entrants.join, name="tournament-join"),
    path("entrants/", entrants.index, name="tournament-entrants"),
    path("entrants/<int:number>/", include(_ENTRANT)),
    path("games/<int:number>/", include(_GAME)),
]
urlpatterns = [
    path("tournaments/", organisers.index, name="tournaments"),
    path("tournaments/reading/", organisers.preview_list, name="tournament-preview"),
    path("tournaments/<str:code>/", include(_TOURNAMENT)),
    path("t/<str:code>/tournament/", games.from_table, name="table-tournament"),
]
