from game.notifications.forms import SWITCHED_KINDS
from game.notifications.models import NoticeType
from game.notifications.services import notify

CHALLENGE = "Luis challenges you to a match."
READY = "Your table is ready, and waits for you."


def challenge(to, sender=None, topic="table:A", **options):
    notice = NoticeType.CHALLENGE, f"/t/{topic[6:]}/"
    notify([to.id], topic, *notice, values={"name": "Luis"}, about=sender and sender.id, **options)


def choose(browser, without=(), **form):
    kinds = [kind for kind, _ in SWITCHED_KINDS if kind not in without]
    return browser.post("/me/notifications/", {"kinds": kinds, **form})


def leads_to(browser, push):
    return browser.get(push.message["url"]).url
