"""Runs something again whenever a submission's files change."""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from grader.engine.errors import GraderError
from grader.engine.intake.submission import read_submission

POLL_SECONDS = 0.3
CLEAR_SCREEN = "\x1b[2J\x1b[H"


def watch(path: Path, action: Callable[[], object], ignoring: Path | None) -> NoReturn:
    """Call `action` now, and again whenever a file but `ignoring` changes, until Ctrl-C."""
    # Comparing contents, not times, works on every file system and with every editor.
    seen = _contents(path, ignoring)
    action()
    while True:
        print("Watching for changes. Press Ctrl-C to stop.", file=sys.stderr)
        sys.stdout.flush()
        while (now := _contents(path, ignoring)) == seen:
            time.sleep(POLL_SECONDS)
        seen = now
        if sys.stdout.isatty():
            print(CLEAR_SCREEN, end="")
        try:
            action()
        except GraderError as error:  # perhaps caught in the middle of a save
            print(f"grader: {error}", file=sys.stderr)


def _contents(path: Path, ignoring: Path | None) -> dict[str, bytes]:
    folder = path if path.is_dir() else path.parent
    try:
        files = read_submission(path, [file.name for file in folder.glob("*.py")]).files
    except GraderError:
        return {}
    report = ignoring and ignoring.resolve()
    return {name: data for name, data in files.items() if (folder / name).resolve() != report}
