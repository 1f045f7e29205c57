"""The process behind `grader` and `python -m grader`.

Most of a check's time goes on starting and ending Python, so that is seen to here.
"""

import atexit
import gc
import os
import sys


def launch() -> int:
    """Run the command that the process was given, and return its exit status."""
    ending: list[int] = []
    if sys.argv[1:2] == ["check"] and "--watch" not in sys.argv:
        gc.set_threshold(100_000)  # one short run makes little garbage
        from grader.engine.sandbox.launcher import boot_ahead

        boot_ahead()
        atexit.register(_leave, ending)  # the first to be registered is the last to run
    from grader.cli.main import main

    ending.append(main())
    return ending[0]


def _leave(ending: list[int]) -> None:
    """End the process without taking each module apart, if the command came to its end."""
    if ending and sys.stdout and sys.stderr:
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(ending[0])


if __name__ == "__main__":
    raise SystemExit(launch())
