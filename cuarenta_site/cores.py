"""Gives each worker a core of its own, where there is one worker for each core.

A worker's threads take turns at the interpreter. If they are spread over busy cores, the next one
may have to wait for its core while all the others wait for it.
"""

import os
import socket
import sys

_claims: list[socket.socket] = []


def keep_to_one_core(workers: int) -> None:
    """For this thread and those that it starts from now on."""
    if sys.platform != "linux" or workers < 2 or workers != len(cores := os.sched_getaffinity(0)):
        return
    for core in sorted(cores):
        claim = socket.socket(socket.AF_UNIX)
        try:
            # The name is free again as soon as this worker dies, for the one that replaces it.
            claim.bind(f"\0cuarenta-{os.getppid()}-core-{core}")
            os.sched_setaffinity(0, {core})
        except OSError:
            claim.close()
        else:
            _claims.append(claim)
            return
