"""The report: one immutable record that every output format is drawn from."""

from typing import Literal

from grader.engine.model.picture import Picture
from grader.engine.model.record import record, replace

REPORT_FORMAT = 1
# The cause of the checks that are pending because the submission as a whole took too long.
OUT_OF_BUDGET = "the submission ran out of time"

Status = Literal["passed", "failed", "not_attempted", "needs_review"]


@record
class Event:
    """One step of a dialogue. `call` and `return` bracket a function that the spec watches."""

    kind: Literal["print", "prompt", "answer", "call", "return"]
    text: str


@record
class Location:
    """A line of the student's own code."""

    file: str
    line: int  # in a notebook, of its code as the report lists it
    source: str = ""
    cell: int = 0  # in a notebook, its place among all of the cells, from 1
    cell_line: int = 0


@record
class Bar:
    """How often an outcome came up, beside how often it should."""

    label: str
    observed: int
    expected: float


@record
class Evidence:
    """The smallest run that shows a failure. Fields that do not apply are empty."""

    call: str = ""
    chance: str = ""  # what was scripted, as a phrase: "the dice 5, 6, 1"
    transcript: tuple[Event, ...] = ()
    expected: str = ""
    actual: str = ""
    location: Location | None = None
    distribution: tuple[Bar, ...] = ()
    pictures: tuple[Picture, ...] = ()  # the expected one, then the student's


@record
class Note:
    """A remark on the student's code, or on the files as a whole."""

    message: str
    location: Location | None = None


@record
class CheckResult:
    """The verdict on one check."""

    name: str
    function: str
    status: Status
    message: str = ""  # what went wrong; on a pass, anything that was forgiven
    score: float = 0
    max_score: float = 0
    hidden: bool = False
    cause: str = ""  # the kind of failure, free of particulars, for grouping alike ones
    hint: str = ""
    evidence: Evidence | None = None
    mistakes: tuple[Note, ...] = ()  # the function's, on the first of its public checks to fail
    pattern: str = ""  # how many cases went wrong, and a checksum of which: "2 of 9 #1c291ca3"


@record
class ExerciseResult:
    """An exercise's score, and the verdicts on its checks."""

    id: str
    title: str
    score: float
    max_score: float
    checks: tuple[CheckResult, ...]
    counted: bool = True  # false for the lesser choices of a choose-one group
    extra_credit: bool = False
    group: str = ""
    pending: float = 0

    @property
    def status(self) -> Status:
        """The status that its checks share, unless one needs review; else failed."""
        statuses = {check.status for check in self.checks}
        if "needs_review" in statuses:
            return "needs_review"
        return statuses.pop() if len(statuses) == 1 else "failed"


@record
class Fix:
    """A small change to the student's own code, after which a failed function was right."""

    function: str
    lines: tuple[int, ...]  # where the mistakes are, in the file as it was handed in
    advice: str  # a line of text for each mistake
    diff: str  # unified; `patch` applies a report's fixes one after another
    exercise: str = ""
    file: str = ""
    kinds: tuple[str, ...] = ()  # of the mistakes, free of particulars, for grouping alike fixes
    public: bool = False  # the student may see it


@record
class RubricItem:
    """Something that the staff mark by hand. Its points are in no automatic score."""

    id: str
    title: str
    points: float
    description: str = ""


@record
class Report:
    """A submission's grade.

    `score` includes `extra_credit`. `pending` points wait for a person and are not in it.
    """

    assignment: str
    title: str
    seed: int | None
    score: float
    max_score: float
    extra_credit: float
    pending: float
    exercises: tuple[ExerciseResult, ...]
    notes: tuple[Note, ...] = ()
    protections: tuple[str, ...] = ()
    format: int = REPORT_FORMAT
    rubric: tuple[RubricItem, ...] = ()
    fixes: tuple[Fix, ...] = ()

    @property
    def exit_code(self) -> int:
        """0 with every required point earned, 1 without, 2 while points are pending."""
        if self.pending:
            return 2
        counted = [exercise for exercise in self.exercises if exercise.counted]
        required = [exercise for exercise in counted if not exercise.extra_credit] or counted
        return 0 if all(exercise.status == "passed" for exercise in required) else 1

    def for_students(self) -> "Report":
        """Return a copy with no seed, only public fixes, and each hidden check's bare verdict."""
        exercises = tuple(
            replace(exercise, checks=tuple(map(_veiled, exercise.checks)))
            for exercise in self.exercises
        )
        fixes = tuple(fix for fix in self.fixes if fix.public)
        return replace(self, seed=None, exercises=exercises, fixes=fixes)


def _veiled(check: CheckResult) -> CheckResult:
    if not check.hidden:
        return check
    return replace(check, message="", cause="", hint="", evidence=None, pattern="")
