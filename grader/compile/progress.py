"""Shows that a key is being compiled, where somebody is watching."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Advance = Callable[[int, int], None]  # functions done, and in all


@contextmanager
def progress_display() -> Iterator[Advance]:
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("Running the reference (first time only)", total=None)
        yield lambda done, total: progress.update(task, completed=done, total=total)
