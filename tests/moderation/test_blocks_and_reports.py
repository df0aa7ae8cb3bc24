import re

import pytest

from game.daily.models import WorldListChoice
from game.moderation.models import Report
from game.players.profanity import is_obscene
from game.tables.models import Seat
from tests.daily.helpers import circle_of, rows, score
from tests.harness.factories import PlayerClient, deal, seated
from tests.players.helpers import link_of, sign_up

# Model-labelled.
RUDE = """Puta|PUTO69|hijo de puta|HijoDePuta|p u t a|p.u.t.a|put4|v3rga|vergaaaa|ElMaricón|Coño
|mamaverga99|fuck you|FuUuCk|sh1t|a$$hole|big_cock|f.u.c.k|рutа|pu\u200dta|Ｐｕｔａ|nazi88
|Chucha tu madre|b!tch|CareVerga|cojudo|Cojuda23|ElCojudo|c0jud0|longo|Longo sucio|el longo
|indio sucio|IndioSucio|maldito indio|negro de mierda|cholo asqueroso|mono hediondo|runa bruto
|veneco|rocoto|mitayo|guangudo|mmvg|chuchetumadre|vales verga|dyke|dirty kike"""
FINE = """Vergara|Penélope|Concha|Dickens|Dick|Cassandra|Scunthorpe|Computadora|Disputa|Putumayo
|Reputación|Analía|Ana L|Annal|Cono|Pollo|Peña|Titus|Hancock|Cumbayá|Cumandá|Artículo|Culebra
|Chuchaqui|Penne|Assunção|Niger|Nigeria|Nazira|Shitara|Maricarmen|Mari Conde|Lobo77|As 55|Tito
|Pingüino|Cabrera|Essex|Grape|李|🎉|Kike|Kike Serrano|Van Dyke|Dick Van Dyke|VanDyke|Ana Longo
|Longoria|La Negra|El Cholo|Indio|Runa|Mono|Chepa|Ralf Uckermann|Joe Coons|Yupanqui|Quishpe"""


@pytest.mark.parametrize(("names", "verdict"), [(RUDE, True), (FINE, False)], ids=["rude", "fine"])
def test_the_filter(names, verdict):
    assert [name for name in names.split("|") if is_obscene(name.strip()) != verdict] == []


def in_public(person, host):
    """The answer to each way of appearing before strangers."""
    name, code = {"name": person.name}, person.invite(seats=4)
    return [
        person.post("/invite/", {"public": "on", **name}).text,
        person.act(code, "publish", public="on"),
        person.join(host.invite(seats=4, public="on")),
        person.post("/seek/", name).text,
        person.post("/daily/name/", {"next": "/daily/", **name}, follow=True).text,
    ]


def test_a_rude_name_is_refused_in_public_and_left_alone_in_private(ana):
    rude = PlayerClient("Careverga")
    assert all("cannot be shown to strangers" in answer for answer in in_public(rude, ana))
    assert "Careverga" in rude.join(ana.invite(seats=4))
    assert "Careverga" in ana.read(circle_of(ana, rude))


def test_a_rude_name_that_is_already_stored_is_not_shown(ana, luis):
    ana.invite(public="on")
    score(ana, 10)
    ana.post("/daily/name/", {"name": "Ana"})
    Seat.objects.filter(player=ana.id).update(name="Puta")
    WorldListChoice.objects.update(name="Puta")
    assert "Puta" not in luis.read("/") + luis.read("/daily/")


def test_a_report_reaches_the_admin_and_a_bar_outlasts_names_and_merges(
    ana, luis, rosa, admin_client
):
    score(luis, 10)
    code = seated(ana, luis, kind="paired", public=True)
    luis.act(code, "say", saying="laugh")
    luis.act(code, "resign")
    who = re.search(r'name="who" value="(\w+)"', ana.read(f"/t/{code}/report/"))[1]
    for _ in range(2):
        ana.post(
            f"/t/{code}/report/",
            {"who": who, "report": 1, "reason": "stalling", "text": "<b>se fue"},
        )
    report = Report.objects.get()
    page = admin_client.get(f"/admin/conduct/report/{report.pk}/change/").text
    assert all(
        part in page for part in (code, "&lt;b&gt;se fue", "said: laugh", "called_off", "Luis")
    )
    admin_client.post("/admin/conduct/report/", {"action": "bar", "_selected_action": report.pk})

    luis.post(link_of(fresh := PlayerClient("Otro")))
    assert all("playing with strangers" in answer for answer in in_public(fresh, rosa))
    assert rows(rosa.read("/daily/"), "world") == []
    assert 'data-seat="1"' in fresh.join(rosa.invite())


def test_a_block_from_a_profile_keeps_two_apart_until_it_is_lifted(ana, luis):
    sign_up(luis, "Luis77")
    who = re.search(r'name="who" value="(\w+)"', ana.read("/players/luis77/report/"))[1]
    ana.post("/players/luis77/report/", {"who": who})
    assert not Report.objects.exists()
    for host, other in ((ana, luis), (luis, ana)):
        code = host.invite(public="on")
        assert code not in other.read("/tables/")
        assert "cannot sit" in other.join(code)
    key = re.search(r'Luis77.*name="block" value="(\d+)"', ana.read("/me/blocked/"), re.S)[1]
    luis.post("/me/blocked/", {"block": key})
    assert "cannot sit" in ana.join(code)
    ana.post("/me/blocked/", {"block": key})
    assert 'data-seat="1"' in ana.join(code)


def block_everyone(person, path):
    for who in re.findall(r'name="who" value="(\w+)"', person.read(f"{path}report/")):
        person.post(f"{path}report/", {"who": who})


def test_nameless_blocked_players_are_told_apart_by_the_table_where_they_were_met(ana):
    tables = [(ana, PlayerClient(), PlayerClient(), 3), (ana, PlayerClient())]
    codes = [seated(*people, kind="paired", public=True) for people in tables]
    for code in codes:
        block_everyone(ana, f"/t/{code}/")
    listed = re.findall(r'<bdi>(.*?)</bdi>.*?href="/t/(\w+)/"', ana.read("/me/blocked/"), re.S)
    assert listed == [("Guest", codes[1]), ("Guest 2", codes[0]), ("Guest", codes[0])]


def test_a_block_from_a_profile_does_not_say_which_guest_that_was(ana):
    sign_up(luis := PlayerClient(), "Luis77")
    code = seated(ana, luis, kind="paired", public=True)
    block_everyone(ana, "/players/luis77/")
    assert code not in ana.read("/me/blocked/")


def test_a_private_table_has_no_reports(ana, luis):
    assert ana.get(f"/t/{deal(ana, luis)}/report/").status_code == 403


def test_namesakes_are_told_apart_as_at_the_table_and_nobody_is_chosen_for_you(ana):
    code = seated(ana, PlayerClient(), PlayerClient(), PlayerClient(), kind="paired", public=True)
    page = ana.read(f"/t/{code}/report/")
    assert "Guest 2" in page
    assert "Guest 3" in page
    assert not re.search(r'name="who"[^>]* checked', page)
    assert "Choose whom" in ana.post(f"/t/{code}/report/", {"report": 1}).text
    assert not Report.objects.exists()
