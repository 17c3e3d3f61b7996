"""Makes a real worker process fail at a chosen moment. Python loads this at start-up when its folder is on PYTHONPATH.

While the folder $FAULTS holds a file named as a typed puzzle's title, that puzzle's page does what the file says.
Files named `count_pages` and `excerpt` do the same to those steps of opening a PDF.
"""

import os
import signal
import sys
import time
from pathlib import Path


def suffer(name):
    order = Path(os.environ["FAULTS"], name)
    fault = order.read_text() if order.is_file() else None
    if fault == "crash":
        os.kill(os.getpid(), signal.SIGSEGV)
    if fault == "raise":
        raise MemoryError
    if fault == "hang":
        draft = order.with_suffix(".part")
        draft.write_text(str(os.getpid()))
        draft.replace(order.with_suffix(".pid"))
        while order.exists():
            time.sleep(0.02)


def make_faulty(module, function, name_of=None):
    sound = getattr(module, function)

    def faulty(*arguments):
        suffer(name_of(*arguments) if name_of else function)
        return sound(*arguments)

    setattr(module, function, faulty)


if "puzzlelens.workers.program" in sys.orig_argv:
    from puzzlelens.collection.run import tasks
    from puzzlelens_vision import loading

    make_faulty(tasks, "perform", lambda task: task.sheet.record.title if task.sheet.record else "picture")
    make_faulty(loading, "count_pages")
    make_faulty(loading, "excerpt")
