"""Runs a student's function and the reference's on the same case, each in the sandbox."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial

from grader.engine.chance.tapes import tape_for
from grader.engine.demands.deals import Deals
from grader.engine.demands.demand import Subject
from grader.engine.demands.ending import STOPS
from grader.engine.demands.estimate import Estimate
from grader.engine.demands.files import files_written
from grader.engine.demands.sample import Sample
from grader.engine.errors import GraderError
from grader.engine.intake.locating import locate
from grader.engine.intake.rehearsal import Unreadable
from grader.engine.intake.submission import Submission
from grader.engine.intake.survey import survey
from grader.engine.model.draws import Steering
from grader.engine.model.key import Case, Check, Exercise, Function, Key
from grader.engine.model.observations import Observation
from grader.engine.model.report import Location
from grader.engine.model.values import show
from grader.engine.run.checking import Checker
from grader.engine.run.plan import plan
from grader.engine.run.session import Session
from grader.engine.run.task import alpha_for, function_seed
from grader.engine.sandbox.launcher import Sandbox
from grader.engine.text.dialogue import Line, dialogue


@dataclass(frozen=True)
class Run:
    """What one program did, ready to be shown."""

    screen: list[Line]
    ending: str  # what it returned, or how it was ended
    finished: bool = False
    place: Location | None = None
    written: dict[str, str | None] | None = None
    caveat: str = ""


class Player:
    """One program's function, with the session that grading gives it."""

    def __init__(
        self, key: Key, exercise: Exercise, function: Function, work: Submission, sandbox: Sandbox
    ) -> None:
        try:
            surveys = survey(key, locate(key, work), sandbox)
        except Unreadable as error:
            raise GraderError(str(error)) from None
        home = plan(key, [exercise], surveys)[exercise.id, function.name].survey
        if home is None:
            raise GraderError(f"There is no {function.label} to run.")
        seed = function_seed(key, exercise.id, function)
        self._session = Session(sandbox, home.program, function, seed)
        self._checker = Checker(self._session, Subject(key, function, home, alpha_for(key)))

    def failing_case(self, check: Check) -> tuple[int, Run]:
        """Run a check as grading does. Return the case that fails, else the first, and its run."""
        verdict = self._checker.verdict(check)
        failure = verdict.failure
        if failure and failure.seen:
            number = check.cases.index(failure.case) if failure.case in check.cases else 0
            return number, _run(failure.seen, verdict.unsteered)
        if verdict.results:
            return 0, _run(verdict.results[0][0], verdict.unsteered)
        return 0, self.run(check, check.cases[0])

    def run(self, check: Check, case: Case) -> Run:
        """Run any case once, steered as the check's own cases are."""
        many = (Sample.key, Estimate.key, Deals.key)
        demands = {name: given for name, given in check.demands.items() if name not in many}
        once = replace(check, demands=demands, cases=(case,))
        if case.script and case in check.cases:
            verdict = self._checker.verdict(check)
            for runs in verdict.results[check.cases.index(case) :][:1]:
                return _run(runs[0], verdict.unsteered)
        if case.script and check.chance:
            tapes = self._checker.verdict(check).tape_for or partial(tape_for, steering=Steering())
            return _run(self._session.observe(once, tapes)[0][0])
        return _run(self._session.observe(once)[0][0])


@contextmanager
def players(
    key: Key,
    exercise: Exercise,
    function: Function,
    programs: tuple[Submission, Submission],
    private: tuple[str, ...],
) -> Iterator[list[Player]]:
    """Yield a player for each program. Neither can read the `private` paths."""
    with Sandbox(private=private) as sandbox:
        yield [Player(key, exercise, function, work, sandbox) for work in programs]


def _run(seen: Observation, unsteered: bool = False) -> Run:
    stack = seen.error.stack if seen.error else seen.stack
    place = Location(stack[0].file, stack[0].line) if stack else None
    if seen.stop == "input":
        ending = "It asked for one more answer than there is."
    elif seen.stop:
        ending = f"It {STOPS[seen.stop][1]}"
    elif seen.error:
        ending = f"{seen.error.kind}: {seen.error.message}"
    else:
        ending = show(seen.value)
    caveat = "The grader could not steer this code's draws, so they differ." if unsteered else ""
    return Run(dialogue(seen.events), ending, seen.finished, place, files_written(seen), caveat)
