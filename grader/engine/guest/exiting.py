"""What Python does as a program ends, for a run that has to leave the process alive."""

import sys
from contextlib import suppress

from grader.engine.guest.instruments.console import Console
from grader.engine.guest.meter import Stop
from grader.engine.guest.values import describe


def exit_status(request: SystemExit, console: Console) -> int:
    """Return the status that the shell would see. Text in place of a number is shown."""
    code = request.code
    is_status = code is None or isinstance(code, int)
    with suppress(Stop, ValueError):  # too much output, which the meter has noted; a closed stream
        console.flush()
        if not is_status:
            console.record("print", (code if type(code) is str else describe(code, str)) + "\n")
    return int.__index__(code) % 256 if isinstance(code, int) else int(not is_status)


def wind_up() -> None:
    """Wait for the program's threads, and free what would trouble its next run."""
    if threading := sys.modules.get("threading"):
        for thread in threading.enumerate():
            # The idle workers of a pool wait for ever, unless the interpreter really ends.
            is_pooled = thread.name.startswith("ThreadPoolExecutor")
            if thread is not threading.current_thread() and not thread.daemon and not is_pooled:
                thread.join()
    if fileinput := sys.modules.get("fileinput"):
        fileinput.close()
