"""Makes a real worker process fail at a chosen page. Python loads this at start-up when its folder is on PYTHONPATH.

While the folder $FAULTS holds a file named as a typed puzzle's title, that puzzle's page does what the file says.
"""

import os
import signal
import sys
import time
from pathlib import Path

if "puzzlelens.collection.worker" in sys.orig_argv:
    from puzzlelens.collection import tasks

    perform = tasks.perform

    def perform_with_fault(task):
        order = Path(os.environ["FAULTS"], task.sheet.record.title if task.sheet.record else "picture")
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
        return perform(task)

    tasks.perform = perform_with_fault
