"""`grader review`: settle, mark and release a graded class in the browser."""

import argparse
import getpass
import sys
import threading
import webbrowser
from pathlib import Path

from grader.engine.errors import GraderError
from grader.engine.text.wording import amount

MAX_PORT = 65535


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    add = parser.add_argument
    add("folder", type=Path, metavar="DIR", help="a folder that `grader batch` wrote")
    add("--name", metavar="NAME", help="who signs your decisions (default: your login)")
    add("--merge", type=Path, metavar="DIR", help="first take in the decisions of another copy")
    add("--spec", type=Path, metavar="DIR", help="the assignment, if it has moved since the batch")
    add("--port", type=int, default=0, metavar="N", help="listen here (default: any free port)")
    add("--no-browser", action="store_true", help="only print the address")


def run(arguments: argparse.Namespace) -> int:
    """Serve the desk until Ctrl-C."""
    from grader.review.desk import Desk
    from grader.review.web.server import start_server

    if not 0 <= arguments.port <= MAX_PORT:
        raise GraderError(f"--port must be from 0 to {MAX_PORT}")
    desk = Desk(
        arguments.folder.resolve(), (arguments.name or "").strip() or _login(), arguments.spec
    )
    if arguments.merge:
        taken = desk.ledger.merge(arguments.merge)
        conflicts = amount(len(desk.ledger.conflicts), "conflict")
        print(f"Took in {amount(taken, 'decision')}; {conflicts} to settle.", file=sys.stderr)
    if waiting := desk.catch_up():
        print(waiting, file=sys.stderr)
    server, address = start_server(desk, arguments.port)
    print(f"The desk is open at {address}", flush=True)
    print("Every decision is saved as you make it. Ctrl-C closes the desk.", flush=True)
    if not arguments.no_browser:  # in a thread, as a browser in the terminal would not return
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    server.run()
    return 0


def _login() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError, ImportError):
        raise GraderError("this system has no login name; say who you are with --name") from None
