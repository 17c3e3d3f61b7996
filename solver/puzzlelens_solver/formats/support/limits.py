"""How much text we take. Each limit is far above real files, and bounds the time and memory of a refusal."""

from puzzlelens_solver.errors import InputError

MAX_TEXT_BYTES = 32 * 2**20
MAX_LINES = 1_000_000
MAX_PUZZLES = 100_000  # in one file; the list of all 17-clue Sudokus has half as many
MAX_FAULTS = 10_000  # puzzles of one file that cannot be read
MAX_BLANKS = 50_000  # JSON values in one file that give no puzzle, such as blank pages and answer keys
MAX_TITLE_LINES = 200  # above one puzzle, comments included
MAX_LINE_CHARACTERS = 2_000  # of a line that is neither JSON nor a link
MAX_LINK_CHARACTERS = 1_000_000  # both as given and decompressed; a 9×9 needs under 10,000
MAX_JSON_DEPTH = 32  # our deepest form, a list of explained pages, has 8 levels
MAX_JSON_CONTAINERS = 2_000_000  # lists and objects in one file, at about 100 bytes of memory each
MAX_JSON_VALUES = 5_000_000  # keys and values in one file; a solved 9×9 has about 200
MAX_JSON_KEYS = 100_000  # in one object
MAX_PLAIN_SIZE = 9  # the largest grid whose digits are one character each
MAX_NUMBER_DIGITS = 18  # so that a number fits in 64 bits


def check_count(puzzles: int) -> None:
    if puzzles > MAX_PUZZLES:
        raise InputError(f"It holds too many puzzles; the limit is {MAX_PUZZLES:,}.")
