"""A guest that is a process of its own from the start, for systems without a fork server."""

import gc
import os

from grader.engine.sandbox import audit, inside, preloading, readable


def main(
    entry: str,
    libraries: list[str],
    private: list[str],
    without: list[str],
    root: str,
    modules: list[str],
) -> None:
    """Install the audit hook, and serve from `entry` over standard input and output."""
    incoming, outgoing = os.dup(0), os.dup(1)
    inside.silence_standard_streams()
    roots, hidden = readable.survey(libraries, [*private, root])
    serve = inside.prepare(entry, libraries)
    inside.make_home(os.getcwd())
    if modules:
        preloading.load(modules)
    gc.freeze()  # so that a collection looks only at what student code made

    def confine() -> None:
        if "audit" not in without:
            audit.install(roots, hidden, os.getcwd())

    inside.live(serve, confine, incoming, outgoing)
