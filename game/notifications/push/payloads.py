"""What a push says. The service worker, templates/pages/service_worker.js, reads it."""

import json
import math
from dataclasses import dataclass

from django.urls import reverse
from django.utils import timezone, translation
from django.utils.crypto import salted_hmac

from game.players import preferences

from ..models import Notice, NoticeType, PushMessage

# RFC 8291 allows 3,993 bytes of payload, and a character takes at most 6 in JSON.
MAX_TEXT = 300
# RFC 8030 allows 32 characters of the URL-safe base64 alphabet.
TOPIC_LENGTH = 32


@dataclass(frozen=True, slots=True)
class Push:
    endpoint: str
    p256dh: str
    auth: str
    payload: bytes
    #: The seconds for which the push service keeps it for a device that is offline.
    ttl: int
    topic: str
    urgency: str


def build_push(message: PushMessage, notice: Notice) -> Push:
    subscription = message.subscription
    language = subscription.device.player.preferences.get(preferences.LANGUAGE)
    # Messages that lead to one page replace each other, at the push service and on the screen.
    # The service can read the topic, so it must not show the path or who else gets the message.
    digest = salted_hmac("push topic", f"{subscription.pk} {message.path}", algorithm="sha256")
    topic = digest.hexdigest()[:TOPIC_LENGTH]
    with translation.override(language or subscription.language):
        document = {
            "title": "Cuarenta",
            "body": notice.text[:MAX_TEXT],
            "lang": translation.get_language(),
            "tag": topic,
            # The page's own path may be a secret link. This one works only for this player.
            "url": reverse("push-open", args=[message.pk]),
        }
    return Push(
        subscription.endpoint,
        subscription.p256dh,
        subscription.auth,
        json.dumps(document, ensure_ascii=False).encode(),
        ttl=max(1, math.floor((message.expires_at - timezone.now()).total_seconds())),
        topic=topic,
        # A sleeping phone holds back what is less urgent than "high".
        urgency="normal" if message.type == NoticeType.DAILY_REMINDER else "high",
    )
