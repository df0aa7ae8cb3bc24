"""A full circle is told by push that its table has opened, while other tables play."""

import asyncio
import math
import time

from tests.harness.http_client import Visitor
from tests.harness.push_service import HANG, PushService

from .costs import warm_up
from .crowds import Crowd
from .meters import Figure, percentile_ms

MEMBERS, TABLES = 100, 20
# About what a push service takes to answer from another continent.
ANSWER_SECONDS = 0.3
# The service never answers for these members, who must not delay the others.
HANGING = 10


async def to_a_full_circle(setup):
    with (
        PushService(ANSWER_SECONDS) as service,
        setup(CUARENTA_PUSH_ORIGINS=service.origin) as server,
    ):
        await warm_up(server)
        maker = Visitor(server.port)
        circle = (await maker.post("/circles/", title="Paz", name="Ana")).headers["location"]
        inboxes = [service.new_inbox() for _ in range(MEMBERS - 1)]
        for number, inbox in enumerate(inboxes):
            member, inbox.replies = Visitor(server.port), [HANG] * (number < HANGING)
            assert (await member.post(f"{circle}join/", name=f"Primo {number}")).status == 302
            assert (await member.post("/push/subscribe/", **inbox.form)).status == 200
            member.hang_up()
        crowd = await Crowd(server, pace=0.6).seat(TABLES)
        await crowd.play_for(10)
        before, crowd.waits = crowd.waits, []
        playing, began = asyncio.create_task(crowd.play_for(5)), time.monotonic()
        assert (await maker.post(f"{circle}table/")).status == 302
        await playing
        pushes = [await asyncio.to_thread(inbox.wait) for inbox in inboxes]
        lost = await crowd.lost()
    p95, base = percentile_ms(crowd.waits, 95), percentile_ms(before, 95)
    waits = f"p95 of the moves meanwhile, {p95:.0f} ms, over {base:.0f} ms before"
    return [
        Figure(
            f"seconds to tell a circle of {MEMBERS}, beside {TABLES} tables",
            max(each.at for each in pushes) - began,
            5,
        ),
        Figure(f"{waits} (longest {1000 * max(crowd.waits):.0f} ms)", p95 / base, math.inf),
        Figure("moves lost", lost, 0),
    ]
