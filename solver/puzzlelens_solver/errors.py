"""Every error that is the input's fault, or the machine's, and not ours. Each message is a sentence for the user."""


class PuzzlelensError(Exception):
    """The base of all errors that puzzlelens raises on purpose."""


class InputError(PuzzlelensError):
    """An input cannot be read: it is missing, damaged, of an unknown type or past a limit."""


class InvalidPuzzleError(InputError):
    """A puzzle is malformed. One that is well formed but has no solution is not an error."""


class ExportError(PuzzlelensError):
    """A format cannot hold one of the puzzle's rules."""


class UsageError(PuzzlelensError):
    """The options make no sense together, or need something that is not installed."""


class TimeLimitError(PuzzlelensError):
    """The time allowed for a puzzle ran out."""
