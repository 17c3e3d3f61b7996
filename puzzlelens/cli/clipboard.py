"""What `--clipboard` reads."""

from __future__ import annotations

from contextlib import suppress

import pyperclip
from PIL import ImageGrab, UnidentifiedImageError

from puzzlelens.inputs import Source
from puzzlelens_solver.errors import InputError, UsageError

NAME = "clipboard"


def contents() -> list[tuple[str, Source]]:
    """A copied picture, copied files or copied text, each with its name."""
    try:
        with suppress(UnidentifiedImageError):  # Asked for a picture, some programs answer with their text.
            copied = ImageGrab.grabclipboard()
            if copied:
                return [(name, name) for name in copied] if isinstance(copied, list) else [(NAME, copied)]
        text: str = pyperclip.paste()
    except (NotImplementedError, pyperclip.PyperclipException):
        raise UsageError("--clipboard needs a desktop, with the program xclip or, on Wayland, wl-paste.") from None
    except (OSError, UnicodeDecodeError) as error:
        raise InputError(f"The clipboard cannot be read: {error}") from None
    if not text.strip():
        raise InputError("The clipboard holds no picture and no text; copy a screenshot or a puzzle first.")
    return [(NAME, text.encode())]  # As bytes, so that it is never taken for a path.
