"""Decides which checks may run in a guest that other checks use."""

import ast
from dataclasses import replace

from grader.engine.demands.setup import setup_of
from grader.engine.guest.containment import is_contained
from grader.engine.model.key import Check
from grader.engine.run.session import Session

# The instruments that leave nothing behind once they have ended.
TIDY_INSTRUMENTS = {"arguments", "calls", "command_line", "eof", "setup", "today", "worksheet"}


def with_sharing(check: Check, session: Session) -> Check:
    """Mark the check if its own code is contained and its instruments are tidy."""
    trials = session.trials(check, list(enumerate(check.cases)))
    if check.seconds or any(trial.instruments.keys() - TIDY_INSTRUMENTS for trial in trials):
        return check  # beside a long run, a process costs nothing
    pieces = {piece for case in check.cases for piece in (setup_of(case), case.setup, case.call)}
    return replace(check, may_share=is_contained(map(ast.parse, pieces), session.program.modules))
