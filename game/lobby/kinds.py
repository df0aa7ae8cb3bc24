from django.utils.translation import gettext_lazy

from game.tables.kinds import Kind


class Solo(Kind):
    key = "solo"
    label = gettext_lazy("Against bots")
    sayings = rematch = assists = picks_level = True
    outlives_a_player = False
    # The number of moves in the first deal of a two-seat match.
    kept_from_ply = 10
    result_actions = "lobby/_play_again.html"


class Friends(Kind):
    key = "friends"
    label = gettext_lazy("With friends")
    live = chat = stand_ins = seat_requests = rematch = True
    may_be_listed = True
    result_actions = "lobby/_play_again.html"
    waiting_room = "lobby/_room.html"
