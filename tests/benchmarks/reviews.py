"""What reviews cost everyone else. `python -m tests.benchmarks.reviews`

It times a live table's moves with the server idle, and then while matches are reviewed,
practice moves are graded and puzzles are played. It also times the progress page with 200 and with
5,000 matches.
"""

import json
import re
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from statistics import median

import httpx

from game.bots.choose import choose_move
from game.rules import PRESETS, Record, play, seat_view, start
from tests.harness.server import Server

MOST_SLOWER = 1.5
ROUNDS, MOVES, HISTORIES = 6, 60, (200, 5_000)
OFFERED = re.compile('name="move" value="(.*?)"')
SEED = f"{11:064x}"
HARDEST_PUZZLES = """
import json; from game.puzzles.catalogue import get_puzzles
five = (each for each in get_puzzles().values() if len(each.position.hands[0]) == 5)
print(json.dumps([(each.id, min(each.first_moves, key=each.first_moves.get)) for each in five]))
"""


def careless_record():
    (state, _), moves = start(PRESETS["clasico"], 2, 1, SEED), []
    while state.winner is None:
        moves.append(str(choose_move(seat_view(state, state.turn), 2)))
        state, _ = play(state, moves[-1])
    return Record(PRESETS["clasico"], 2, 1, SEED, tuple(moves))


def store_history(code, size):
    """From inside `cuarenta shell`: a new player with that many copies of a reviewed match."""
    from game.puzzles.models import PuzzleAttempt
    from game.replays.models import Review
    from game.tables.models import Match, Seat
    from tests.harness.factories import PlayerClient, signed, timezone

    player, now, review = PlayerClient("Ana"), timezone.now(), Review.objects.get(match__code=code)
    player.occupant()
    names = ("kind", "status", "rules", "size", "first_dealer", "seed", "ply", "finished_at")
    fields = Match.objects.values(*names).get(code=code)
    matches = Match.objects.bulk_create(Match(**fields) for _ in range(size))
    seat = {"number": 0, "player_id": player.id, "finished_at": fields["finished_at"]}
    Seat.objects.bulk_create(Seat(match=each, **seat) for each in matches)
    graded = {"decisions": review.decisions, "accuracies": review.accuracies}
    Review.objects.bulk_create((Review(match=each, **graded) for each in matches), batch_size=100)
    result = {"finished_at": now, "rating_after": 1200}
    PuzzleAttempt.objects.bulk_create(
        PuzzleAttempt(player_id=player.id, puzzle_id=n, played_at=now, **result)
        for n in range(size)
    )
    return signed(player.id)


class Browser(httpx.Client):
    def __init__(self, server, cookie):
        super().__init__(
            base_url=server.url, cookies={"guest": cookie}, trust_env=False, timeout=60
        )
        self.get("/")

    def send_form(self, path, **form):
        form["csrfmiddlewaretoken"] = self.cookies["csrftoken"]
        return self.post(path, data=form, headers={"HX-Request": "true"})


def timed(request, *arguments, **form):
    began = time.perf_counter()
    request(*arguments, **form).raise_for_status()
    return 1000 * (time.perf_counter() - began)


def time_live_moves(server, record):
    code, *cookies = server.deal("Ana", "Luis", seed=SEED)
    players, (state, _) = (
        [Browser(server, each) for each in cookies],
        start(record.rules, 2, 1, SEED),
    )
    for move in record.moves[:MOVES]:
        yield timed(players[state.turn].send_form, f"/t/{code}/move/", move=move, ply=state.ply)
        state, _ = play(state, move)
        time.sleep(0.05)


def practise(student, path, stop):
    """Tries every move of four mistakes, two a second."""
    pages = {number: student.get(f"{path}{number}/").text for number in range(1, 5)}
    moves = [(n, move) for n, page in pages.items() for move in OFFERED.findall(page)]
    assert moves
    for number, move in cycle(moves):
        if stop.wait(0.5):
            return
        student.send_form(f"{path}{number}/", move=move)


def fail_puzzles(student, puzzles, stop):
    """Two a second, each with five cards and its worst first move, which costs most."""
    for puzzle, move in puzzles:
        if stop.wait(0.5):
            return
        student.send_form(f"/puzzles/{puzzle}/move/", move=move, ply=0).raise_for_status()


def main(server):
    record = careless_record()
    puzzles = iter(json.loads(server.python(HARDEST_PUZZLES)))

    def request_review():
        code, cookie = server.deal("Eva", 2, seed=SEED, moves=list(record.moves))
        student, path = Browser(server, cookie), f"/t/{code}/replay/practice/"
        student.send_form(path)
        return code, student, path

    def wait_for(student, path):
        while student.get(path).status_code == 200:
            time.sleep(0.5)

    code, student, path = request_review()
    wait_for(student, path)
    idle, busy = [], []
    for _ in range(ROUNDS):
        idle += time_live_moves(server, record)
        stop, requested = threading.Event(), [request_review() for _ in range(2)]
        with ThreadPoolExecutor() as pool:
            solving = pool.submit(fail_puzzles, requested[0][1], puzzles, stop)
            practising = pool.submit(practise, student, path, stop)
            busy += time_live_moves(server, record)
            stop.set()
            solving.result()
            practising.result()
        for _, other, other_path in requested:
            wait_for(other, other_path)
    yield (
        "A live move during reviews, practice and puzzles, and without",
        median(busy),
        median(idle),
    )

    script = "import json; from tests.benchmarks.reviews import store_history\n"
    script += f"print(json.dumps([store_history({code!r}, size) for size in {HISTORIES}]))"
    players = [Browser(server, cookie) for cookie in json.loads(server.python(script))]
    times = [[timed(each.get, "/me/progress/") for each in players] for _ in range(30)]
    short, long = map(median, zip(*times, strict=True))
    yield "The progress page with 5,000 matches, and with 200", long, short


if __name__ == "__main__":
    with Server() as running:
        figures = list(main(running))
    for name, slow, fast in figures:
        print(f"{name}: {slow:.1f} and {fast:.1f} ms, {slow / fast:.2f} times")
    sys.exit(any(slow > MOST_SLOWER * fast for _, slow, fast in figures))
