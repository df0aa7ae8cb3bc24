from django.db.models import F

from game.pairing.matchmaker import Matchmaker
from game.pairing.models import Seek
from tests.harness.factories import code_in, seated
from tests.players.helpers import sign_up


def seek(*people, **form):
    for person in people:
        response = person.post("/seek/", {"name": person.name, **form})
    Matchmaker().step()
    return response


def table_of(person):
    """The code that their waiting page leads to, if it leads anywhere."""
    response = person.get("/seek/")
    return code_in(response.url) if response.status_code == 302 else None


def wait(delta, *people):
    """That long passes, with their pages open, and nobody else's."""
    times = ("since", "alive_until", "looking_until", "called_until")
    Seek.objects.update(**{name: F(name) - delta for name in times})
    for person in people:
        Seek.objects.filter(player=person.id).update(alive_until=F("alive_until") + delta)
        person.get("/seek/")
    Matchmaker().step()


def rated_table(*people):
    """As pairing opens it, but with known cards, and the first person to lead."""
    for person in people:
        sign_up(person, f"{person.name}77")
        person.post("/ratings/listing/")
    return seated(*people, kind="rated", clock=30, public=True)
