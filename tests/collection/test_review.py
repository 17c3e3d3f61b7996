"""Decisions: what they do to an export, how they are undone, and what a new reading does to them."""

from dataclasses import replace
from pathlib import Path

import pytest

import puzzlelens
from digitising_tools import accept, at, correct, decide, puzzle, solved, stock, stored_pages, stored_puzzles, with_slip
from puzzlelens.collection import ChangedError, Collection
from puzzlelens.collection.review import bulk, decisions, queue
from puzzlelens.collection.store.crops import Crop
from puzzlelens.results import Result
from puzzlelens_solver.errors import UsageError
from puzzlelens_solver.model import Cell
from puzzlelens_solver.outcome import Doubt


def states():
    return [(stored.result.puzzle, stored.review, stored.trouble) for stored in stored_puzzles()]


def mark(result, page=0):
    return decide(decisions.mark, stored_pages()[page], result, Crop(b"marked"))


def test_accepting_settles_a_doubt_but_never_makes_a_misprint_solved(shelf):
    doubts = (Doubt((Cell("r1c1"),), "6* or 8*"),)
    stock(solved(1, status="review", doubts=doubts, rule_text="Add up."), with_slip(2, 50), Result("unsupported"))
    for stored in stored_puzzles():
        accept(stored)
    first, *_ = accepted = stored_puzzles()
    assert [stored.result.status for stored in accepted] == ["solved", "no-solution", "unsupported"]
    assert (first.result.doubts, first.original.doubts, first.result.rule_text) == ((), doubts, "Add up.")
    assert shelf.export()[0] == 0


def test_each_decision_is_undone_in_turn_back_to_the_reading(shelf):
    stock(with_slip(1, 50), solved(2, corners=at(1)))
    seen = []
    for decision in (
        accept,
        lambda stored: correct(stored, puzzle(1)),
        lambda stored: decide(decisions.discard, stored),
    ):
        seen.append(shelf.pages())
        decision(stored_puzzles()[0])
    assert [(stored.result.puzzle, stored.place.position) for stored in stored_puzzles()] == [(puzzle(2), 1)]
    while seen:
        (page,) = stored_pages()
        decide(decisions.undo, (page.discarded or page.puzzles)[0])
        assert shelf.pages() == seen.pop()
    with pytest.raises(UsageError, match="nothing to undo"):
        decide(decisions.undo, stored_puzzles()[0])


def test_a_decision_on_what_has_changed_since_it_was_shown_is_refused(shelf):
    stock(with_slip(1, 50), with_slip(2, 50))
    (page,) = stored_pages()
    corrected, read_again = page.puzzles
    correct(corrected, puzzle(1))
    stock(with_slip(1, 50), with_slip(2, 60), content="new scan")
    for stale in (corrected, read_again):
        with pytest.raises(ChangedError):
            correct(stale, puzzle(3))
    with pytest.raises(ChangedError):
        decide(decisions.dismiss, page)
    assert states()[0] == (puzzle(1), "corrected", None)
    with Collection.open("out") as collection, pytest.raises(ChangedError, match="no longer in the collection"):
        collection.puzzle(10**30)


def test_a_marked_grid_takes_its_place_in_reading_order_and_outlasts_a_new_reading(shelf):
    found = solved(1, caption="1", corners=at(0)), solved(3, caption="3", corners=at(0, 1))
    stock(*found)
    mark(solved(2, caption="2", corners=at(1)))
    assert shelf.export() == (0, ["1", "2", "3"])
    stock(*found, rules="anti-knight")
    assert shelf.export() == (0, ["1", "2", "3"])
    decide(decisions.undo, stored_puzzles()[1])
    assert shelf.export() == (0, ["1", "3"])


def test_new_corners_replace_a_reading_and_its_crop_until_they_are_undone(shelf):
    stock(with_slip(1, 50))
    id = mark(solved(1, corners=at(0.1)))
    with Collection.open("out") as collection:
        assert (states(), collection.crop(id).jpeg) == ([(puzzle(1), "", None)], b"marked")
        decisions.undo(collection, collection.puzzle(id))
        assert (states(), collection.crop(id).jpeg) == ([(with_slip(1, 50).puzzle, "", "review")], b"jpeg")


def test_a_page_without_a_puzzle_loses_its_grids_until_that_is_undone(shelf):
    stock(with_slip(1, 50), Result("unsupported"))
    decide(decisions.discard, stored_puzzles()[1])
    decide(decisions.dismiss, stored_pages()[0])
    assert (states(), shelf.pages()[0]["reviewed"]) == ([], True)
    decide(decisions.undo_dismissal, stored_pages()[0])
    assert states() == [(with_slip(1, 50).puzzle, "", "review")]


def test_a_failed_page_is_settled_by_marking_its_grid(shelf):
    stock(error="scan.jpg ran past the time limit.")
    mark(solved(1, caption="found", corners=at(0)))
    assert (shelf.export(), shelf.errors()) == ((0, ["found"]), {})
    decide(decisions.undo, stored_puzzles()[0])
    assert (shelf.export(), list(shelf.errors())) == ((1, []), [1])


def test_a_damaged_file_that_is_said_to_hold_no_puzzle_counts_again_only_once_it_changes(shelf):
    Path("cut.pdf").write_bytes(b"%PDF-1.4\n1 0")
    inputs = "book.txt", "cut.pdf", "--pages", "1"
    assert shelf.digitise(*inputs) == 3
    decide(decisions.dismiss, stored_pages()[1])
    assert (shelf.export()[0], shelf.digitise(*inputs)) == (0, 0)
    assert "Nothing needs a look." in shelf.out
    Path("cut.pdf").write_bytes(b"%PDF-1.4\n1 0 obj")
    assert (shelf.digitise(*inputs), shelf.export()[0]) == (3, 1)


def doubted(number, cause, confidence=None, status="review"):
    return solved(number, status=status, doubts=(Doubt((), "Unsure.", cause),), confidence=confidence)


def test_the_queue_is_grouped_by_book_and_cause_with_the_least_confident_first(shelf):
    faulty = doubted(1, "open-cells", 0.1, "many-solutions")
    stock(faulty, doubted(2, "glare", 0.9), doubted(3, "hidden-cell", 0.5), doubted(4, "glare", 0.3), name="a.pdf")
    stock(solved(5), doubted(6, "glare", 0.4), name="b.pdf")
    for page, cause in enumerate(["no-grid", "poor-picture"], 2):
        stock(name="a.pdf", page=page, advice="No grid.", cause=cause)
    accept(stored_puzzles()[3])
    with Collection.open("out") as collection:
        groups = queue.groups(collection.index())
    assert "4 groups to decide in review" in puzzlelens.digitise([], "out").remarks
    assert [(*group[:2], [(entry.is_open, entry.waits) for entry in group.entries]) for group in groups] == [
        ("a.pdf", "poor-picture", [(True, True)]),
        ("a.pdf", "glare", [(False, False), (True, True)]),
        ("b.pdf", "glare", [(True, True)]),
        ("a.pdf", "hidden-cell", [(True, True)]),
        ("a.pdf", "open-cells", [(True, False)]),
        ("a.pdf", "no-grid", [(True, False)]),
    ]


def test_a_decision_on_a_group_is_made_for_all_or_none_and_its_undo_spares_later_ones(shelf):
    stock(*(doubted(number, "glare") for number in (1, 2, 3)))
    stale = stored_puzzles()
    accept(stale[2])
    with pytest.raises(ChangedError):
        decide(bulk.discard, stale)
    decide(bulk.accept, stale[:2])
    batch = stored_puzzles()[0].row.batch
    correct(stored_puzzles()[1], puzzle(4))
    decide(bulk.undo, batch)
    assert states() == [(puzzle(1), "", "review"), (puzzle(4), "corrected", None), (puzzle(3), "accepted", None)]

    for page in (2, 3):
        stock(page=page, error="Cut off.")
    before = shelf.pages()
    decide(bulk.dismiss, stored_pages()[1:])
    assert [page.get("reviewed") for page in shelf.pages()] == [None, True, True]
    decide(bulk.undo, stored_pages()[1].row.batch)
    assert shelf.pages() == before


def test_a_mended_number_outlasts_a_new_reading(shelf):
    stock(solved(1, number="7l"))
    (stored,) = stored_puzzles()
    decide(decisions.settle, stored, replace(stored.result, number="71"))
    stock(solved(1, number="11", printed_grade="Mild"), content="sharp")
    (stored,) = stored_puzzles()
    assert (stored.result.number, stored.result.printed_grade, stored.review) == ("71", "Mild", "corrected")


class TestASharperScan:
    @pytest.mark.parametrize("decision", [accept, lambda stored: decide(decisions.discard, stored)])
    def test_replaces_a_reading_that_was_accepted_or_discarded(self, shelf, decision):
        stock(with_slip(1, 1))
        decision(stored_puzzles()[0])
        stock(solved(1), content="sharp")
        assert states() == [(puzzle(1), "", None)]

    def test_that_reads_the_same_keeps_the_acceptance_and_gives_its_corners(self, shelf):
        stock(solved(1, status="review", corners=at(0)))
        accept(stored_puzzles()[0])
        stock(solved(1, status="review", corners=at(3)), content="sharp")
        assert (states(), stored_puzzles()[0].result.corners) == ([(puzzle(1), "accepted", None)], at(3))

    def test_that_differs_from_a_correction_is_queued_and_the_correction_can_be_had_back(self, shelf):
        stock(with_slip(1, 50))
        correct(stored_puzzles()[0], mistake := with_slip(1, 2).puzzle)
        for content in ("sharp", "sharper"):
            stock(solved(1), content=content)
            assert states() == [(puzzle(1), "", "review")]
        assert stored_puzzles()[0].result.doubts[0].cells == puzzle(1).cages[0].cells
        accept(stored_puzzles()[0])
        assert (stored_puzzles()[0].result.status, stored_puzzles()[0].result.doubts) == ("solved", ())
        for _ in range(2):
            decide(decisions.undo, stored_puzzles()[0])
        assert states() == [(mistake, "corrected", None)]

    @pytest.mark.parametrize("new", [solved(1), with_slip(2, 50)], ids=["another puzzle", "a worse reading"])
    def test_does_not_unsettle_an_accepted_puzzle(self, shelf, new):
        stock(solved(2, status="review"))
        accept(stored_puzzles()[0])
        stock(new, content="sharp")
        assert (puzzle(2), "accepted", None) in states()

    def test_is_not_discarded_for_an_unread_grid_that_was(self, shelf):
        stock(Result("unsupported", corners=at(0)))
        decide(decisions.discard, stored_puzzles()[0])
        stock(Result("unsupported", corners=at(0.1)), content="another page")
        assert states() == [(None, "", "unsupported")]


def test_decisions_follow_two_files_that_swap_names(shelf):
    first, second = with_slip(1, 50), solved(2, status="review", corners=at(0))
    stock(first, name="a.jpg", content="first")
    stock(second, name="b.jpg", content="second")
    correct(stored_puzzles()[0], puzzle(1))
    accept(stored_puzzles()[1])
    mark(solved(3, corners=at(1)), page=1)
    stock(second, name="a.jpg", content="second")
    stock(first, name="b.jpg", content="first")
    assert states() == [(puzzle(2), "accepted", None), (puzzle(3), "", None), (puzzle(1), "corrected", None)]
    assert [stored.place for stored in stored_puzzles()] == [("a.jpg", 1, 1), ("a.jpg", 1, 2), ("b.jpg", 1, 1)]
