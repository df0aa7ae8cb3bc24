from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from game.web.exceptions import Refusal


def at_once(*acts):
    """Each in a thread, with a connection of its own. Gives their results, or their refusals."""
    barrier = Barrier(len(acts))

    def run(act):
        barrier.wait()
        try:
            return act()
        except Refusal as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(acts)) as pool:
        return list(pool.map(run, acts))
