"""What a person does with a collection's doubtful puzzles and pages."""
