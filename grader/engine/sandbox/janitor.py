"""Outlives a grader that was killed, to end its guests and remove their folders.

Each line of input is the id of a guest that has started, or its negative once it has been killed.
"""

import contextlib
import os
import sys
import time

from grader.engine.sandbox import scratch

_SIGKILL = 9
_ATTEMPTS = 100


def main(root: str) -> None:
    """Track guests until standard input ends, then kill those left and remove `root`."""
    running: set[int] = set()
    for line in sys.stdin.buffer:
        pid = int(line)
        if pid > 0:
            running.add(pid)
        else:
            running.discard(-pid)
    if os.name != "nt":  # there, guests end with the grader's handles to their jobs
        for pid in running:
            with contextlib.suppress(OSError):
                os.kill(pid, _SIGKILL)
    for _ in range(_ATTEMPTS):  # Windows keeps a folder until its process has quite gone
        if scratch.remove(root):
            break
        time.sleep(0.05)
    os._exit(0)
