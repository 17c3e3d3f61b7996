from puzzlelens.collection.relations import Sighting, relate


def puzzle(id, clues, solution, source=1):
    return Sighting(id, source, False, clues, solution)


def key(id, solution, source=1):
    return Sighting(id, source, True, None, solution)


def test_every_later_sighting_is_a_duplicate_of_the_first():
    seen = [puzzle(7, "a", "x"), puzzle(2, "b", "x"), puzzle(5, "a", "x"), puzzle(1, "a", "x"), puzzle(3, None, None)]
    assert relate([*seen, puzzle(4, None, None)]).duplicate_of == {5: 7, 1: 7}


def test_a_key_goes_with_the_puzzle_it_solves_even_in_another_file():
    relations = relate([key(1, "y", source=2), puzzle(2, "a", "x"), puzzle(3, "b", "y"), key(4, "z")])
    assert (relations.answer_key, relations.answer_to) == ({3: 1}, {1: 3})


def test_puzzles_that_share_a_solution_take_their_own_books_keys_in_order():
    others = [puzzle(1, "a", "x", source=2)]
    relations = relate([*others, puzzle(2, "b", "x"), puzzle(3, "c", "x"), key(4, "x"), key(5, "x")])
    assert relations.answer_key == {2: 4, 3: 5}


def test_pages_scanned_twice_do_not_shift_the_pairing():
    puzzles = [puzzle(1, "a", "x", source=1), puzzle(2, "a", "x", source=2), puzzle(3, "b", "x", source=3)]
    relations = relate([*puzzles, key(4, "x", source=4), key(5, "x", source=4), key(6, "x", source=5)])
    assert relations.answer_key == {1: 4, 2: 4, 3: 5}
    assert relations.answer_to == {4: 1, 5: 3, 6: 1}
