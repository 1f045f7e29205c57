"""Runs the instructor's `code` ahead of a case, whose `globals` are the student's own."""

from grader.engine.guest.case_scope import CaseScope
from grader.engine.guest.instruments.instrument import Instrument
from grader.engine.guest.loader import Namespace


class Setup(Instrument):
    """Runs a case's `setup`. Its reading says whether the code ran to its end."""

    _finished = False

    def before_run(self, scope: Namespace) -> None:
        self._finished = False

    def set_up(self, scope: Namespace) -> None:
        assert isinstance(scope, CaseScope)
        scope.shared = self.settings["globals"]
        exec(compile(self.settings["code"], "<check>", "exec"), scope)
        self._finished = True

    def read(self) -> bool:
        return self._finished


INSTRUMENT = Setup
