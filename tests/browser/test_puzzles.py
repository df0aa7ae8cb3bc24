"""Solving a puzzle and failing one, on a phone."""

from playwright.sync_api import expect

from game.puzzles.catalogue import get_puzzles
from game.puzzles.lines import PuzzleTry
from tests.browser.helpers import follow, reaches
from tests.browser.test_learn import assert_usable, bottom_of, overflow, tap
from tests.puzzles.helpers import find_puzzle, right_moves, wrong_move


def test_a_newcomer_solves_a_puzzle_and_goes_on_to_the_next(visit):
    page = visit("/puzzles/")
    puzzle = get_puzzles()[page.url.split("/")[-2]]
    expect(page.locator(".shown .card")).to_have_count(len(puzzle.position.hands[1]))
    assert_usable(page)
    mesa_ends = bottom_of(page, ".mesa")
    for move in right_moves(puzzle):
        tap(page, move)
    expect(page.locator("#coach")).to_contain_text("Solved!")
    expect(page.locator("#puzzle-rating .up")).to_be_visible()
    expect(page.locator("#next-puzzle")).to_be_focused()
    assert (bottom_of(page, ".mesa"), overflow(page)) == (mesa_ends, [0, 0])
    rating = page.inner_text("#puzzle-rating")
    follow(page.locator("#next-puzzle"))
    assert puzzle.id not in page.url
    page.go_back()
    expect(page.locator("#puzzle-rating")).to_have_text(rating)


def test_a_mistake_is_refuted_then_the_solution_is_played_and_another_tab_changes_nothing(visit):
    puzzle = find_puzzle(face_up=False)
    tried = PuzzleTry(puzzle).after(wrong_move(puzzle))
    page = visit(f"/puzzles/{puzzle.id}/", locale="es")
    page.evaluate("document.documentElement.dataset.pace = 'fast'")
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    expect(page.locator(".shown")).to_have_count(0)

    tap(page, wrong_move(puzzle))
    expect(page.locator("#coach")).to_contain_text("No era la mejor.")
    reaches(page, len(tried.refutation))
    assert_usable(page)
    page.click("#see-solution")
    expect(page.locator("#coach")).to_contain_text("La solución.")
    reaches(page, len(tried.solution))
    page.click("#step-back")
    reaches(page, len(tried.solution) - 1)

    tap(other_tab, next(right_moves(puzzle)))
    expect(other_tab.locator("#notices")).to_contain_text("Ya habías jugado")
    expect(other_tab.locator("#puzzle-rating")).to_have_text(page.inner_text("#puzzle-rating"))
    follow(page.locator("#try-again"))
    expect(page.locator("#puzzle-rating")).to_have_text("Repaso, sin puntaje")
