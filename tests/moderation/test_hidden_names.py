import pytest
from django.utils import timezone

from game.accounts.models import Account
from game.players import player_data
from game.ratings.models import Rating
from tests.daily.helpers import score
from tests.harness.crawler import crawl
from tests.harness.factories import PlayerClient, advance, code_in, seated, table
from tests.pairing.seekers import rated_table
from tests.pairing.test_seeking import link_for_a_partner
from tests.players.helpers import sign_up


def reach_the_leaderboard(person):
    person.post("/ratings/listing/", {"listed": "on"})
    earned = {"matches": 50, "against_people": 50, "played_at": timezone.now()}
    Rating.objects.filter(player=person.id).update(**earned)


def test_a_hidden_name_is_on_no_page_that_a_stranger_reads(ana, admin_client):
    rude = PlayerClient("Zopenco")
    rated = rated_table(rude, ana)
    advance(rated, 2)
    ana.act(rated, "resign")
    reach_the_leaderboard(rude)
    score(rude, 10)
    rude.post("/daily/name/", {"name": "Zopenco"})
    played = seated(rude, ana, public=True)
    ana.act(played, "resign")
    rude.act(played, "rematch")
    rude.invite(public="on")
    shown = ["/", "/daily/", "/ratings/", "/players/ana77/", "/players/zopenco77/report/"]
    shown += [f"/t/{rated}/", f"/t/{played}/report/", link_for_a_partner(rude)]
    assert all("Zopenco" in ana.read(path) for path in shown)
    assert "Zopenco offers" in ana.told()
    ana.post(f"/t/{rated}/report/", {"who": table(rated).occupants[0].tag, "report": 1})

    form = {"action": "hide_name", "_selected_action": rude.id}
    admin_client.post("/admin/players/player/", form)
    pages = crawl(ana, *shown, "/me/", "/me/blocked/", "/players/zopenco77/")
    assert "/me/data.json" in pages
    assert [path for path, text in pages.items() if "Zopenco" in text] == []
    assert "zopenco" not in pages["/ratings/"]
    assert ana.get("/players/zopenco77/").status_code == 404


def test_a_hidden_username_does_not_come_back_by_itself(ana, luis, admin_client):
    sign_up(ana, "Zopenco")
    player_data.hide_names(ana.id)
    assert "Zopenco" not in ana.read("/seek/") + ana.read("/ratings/")
    assert table(code_in(ana.post("/ratings/play/").url)).occupants[0].name == ""
    reach_the_leaderboard(ana)
    assert "Zopenco" not in luis.read("/ratings/")

    form = {"action": "show_username", "_selected_action": ana.id}
    admin_client.post("/admin/players/player/", form)
    assert "Zopenco" in luis.read("/players/zopenco/")


def test_a_watchers_chat_goes_with_their_name(ana, luis, rosa):
    code = seated(ana, luis, host=0)
    ana.act(code, "open-chat", allowed="on")
    rosa.act(code, "join-chat", name="Zopenco")
    rosa.act(code, "say", text="grosería")
    player_data.hide_names(rosa.id)
    assert not any(word in ana.page(code) for word in ("Zopenco", "grosería"))


@pytest.mark.parametrize("path", ["/ratings/", "/players/cojudo/", "/players/cojudo/report/"])
def test_a_stored_username_that_the_filter_refuses_is_not_shown(ana, luis, path):
    sign_up(ana, "Cojudo")
    Account.objects.update(username="Ana77")
    reach_the_leaderboard(ana)
    Account.objects.update(username="Cojudo")
    assert "Cojudo" not in luis.read(path)
