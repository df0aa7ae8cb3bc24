import psutil
import pytest

from tests.harness.server import Server
from tests.harness.tabs import close_all, live_table, next_move


@pytest.mark.skipif(not psutil.LINUX, reason="Only Linux can limit the files of another process.")
async def test_a_move_that_cannot_be_written_is_refused_clearly_and_can_be_made_again():
    with Server() as server:
        tabs = await live_table(server.port, people=2, seats=2, four_of_a_kind_wins="false")
        await next_move(tabs)
        [worker], [mover] = server.workers(), [tab for tab in tabs if tab.moves]
        mover.always["Accept-Language"] = "en"
        form = {"move": mover.moves[0], "ply": 1}

        # From here on the kernel refuses every write to a file.
        room = worker.rlimit(psutil.RLIMIT_FSIZE)
        worker.rlimit(psutil.RLIMIT_FSIZE, (0, room[1]))
        for htmx in (True, False):
            reply = await mover.post(f"{mover.path}move/", htmx, **form)
            assert reply.status == 503 and "try again" in reply.text
        assert (await mover.get(f"{mover.path}log/")).status == 200
        assert [tab.ply for tab in tabs] == [1, 1]

        worker.rlimit(psutil.RLIMIT_FSIZE, room)
        await next_move(tabs)
        await close_all([tabs])
        server.kill()
        logged = "from game.tables.models import *; print(LoggedMove.objects.count())"
        assert server.python(logged) == "2"
