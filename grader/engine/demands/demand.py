"""The protocol that every demand follows, from the spec to the verdict."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

from grader.engine.intake.survey import Survey
from grader.engine.model.key import Case, Check, Function, Key
from grader.engine.model.observations import Observation, Runs
from grader.engine.model.picture import Picture
from grader.engine.model.plain import Plain, from_plain
from grader.engine.model.problem import Problem
from grader.engine.model.record import record

Self = TypeVar("Self", bound="Demand")
# Demands that have been read, each with its settings, which are kept so that their id stays theirs.
_READ: dict[tuple[type, int], tuple[Any, Plain]] = {}
MOST_REMEMBERED = 5000


class ReferenceFault(ValueError):
    """The reference contradicts the spec. The text goes on from "on this case, the reference"."""


@record
class CheckDraft:
    """A check as the instructor wrote it, before the reference has run."""

    keys: Mapping[str, Plain]  # every key of the spec, with its default where it was left out
    cases: tuple[Case, ...]
    read_file: Callable[[str], str]  # the text of a file beside the spec


@record
class Subject:
    """The function being judged, and its surroundings."""

    key: Key
    function: Function
    survey: Survey
    alpha: float = 0.0  # one check's share of the chance of failing correct work
    waived: Collection[str] = ()  # facts that need not be shown


@record
class Tried:
    """A case, and what happened when it was run."""

    case: Case
    runs: Runs

    @property
    def seen(self) -> Observation:
        """The first run, which is the only one unless the check is sampled."""
        return self.runs[0]


@record
class Context:
    """What a demand may need to know beyond the cases in hand."""

    subject: Subject
    check: Check
    tried: Sequence[Tried] = ()  # all of the check's cases that ran, failed ones too

    @property
    def who(self) -> str:
        """What messages call the function."""
        return self.subject.function.label


@record
class Failure:
    """A problem, with the case and the run that show it."""

    problem: Problem
    case: Case | None = None
    seen: Observation | None = None
    is_relative: bool = False  # it was found by comparing cases, so the case alone may not show it


class Demand:
    """One thing that a check requires. A subclass is a record of its settings.

    The methods are in the order in which they are used. Those that serve compiling raise
    ValueError with what to tell the instructor.
    """

    key: ClassVar[str]  # its name in `Check.demands` and `Case.expected`
    rests_on_chance: ClassVar[bool] = False  # its verdict is statistical
    is_costly: ClassVar[bool] = False  # too slow to try on the many candidates for a fix
    runs_alone: ClassVar[bool] = False  # each case gets a new guest, and the very same draws

    @classmethod
    def from_spec(cls, draft: CheckDraft) -> "Demand | None":
        """Make the demand, if the spec asks for it."""
        raise NotImplementedError

    @classmethod
    def of(cls: type[Self], check: Check) -> Self | None:
        """Return the check's demand of this class, if it has one."""
        if (settings := check.demands.get(cls.key)) is None:
            return None
        if not (known := _READ.get((cls, id(settings)))):
            if len(_READ) > MOST_REMEMBERED:
                _READ.clear()
            known = _READ[cls, id(settings)] = from_plain(cls, settings), settings
        demand: Self = known[0]
        return demand

    def for_reference(self) -> "Demand":
        """Return the demand as the reference is run under it."""
        return self

    def instruments(self, case: Case, function: Function) -> Mapping[str, Plain]:
        """Return the settings of the instruments that it needs, by their names."""
        return {}

    def runs(self) -> int:
        """Return how many times each case is run."""
        return 1

    def reads_output(self) -> bool:
        """Say whether it needs all of the output, and not only an excerpt for the report."""
        return False

    def expect(self, reference: Tried, context: Context) -> object:
        """Return what to keep of the reference's run. It becomes `case.expected[key]`."""
        return None

    def settle(self, context: Context, siblings: Sequence[Tried]) -> "Demand":
        """Return the final demand, given the reference's runs of all the function's checks."""
        return self

    def can_fail(self) -> bool:
        """Say whether it tests something, so that a check with nothing else is worth having."""
        return True

    def explain(self, check: Check) -> str:
        """Say what is demanded, for the instructor, as words that can follow "It must"."""
        raise NotImplementedError

    def explain_case(self, case: Case) -> list[str]:
        """Say what is expected of one case, for the instructor, as lines such as "returns 3"."""
        return []

    def pictures(self, case: Case) -> tuple[Picture, ...]:
        """Return what the case must draw, for the handout."""
        return ()

    def judge_source(self, subject: Subject) -> Problem | None:
        """Return what is wrong with the source, before anything is run."""
        return None

    def judge(self, cases: Sequence[Tried], context: Context) -> Failure | None:
        """Return the first failure among `cases`, all of which the earlier demands have passed."""
        for tried in cases:
            # Of a sample's runs, a crash is shown first, and otherwise the shortest.
            for seen in sorted(tried.runs, key=lambda seen: (seen.finished, len(seen.events))):
                if problem := self.judge_run(tried.case, seen, context):
                    return Failure(problem, tried.case, seen)
        return None

    def judge_run(self, case: Case, seen: Observation, context: Context) -> Problem | None:
        """Return what is wrong with one run."""
        return None


def must_raise(case: Case) -> str:
    """Return the name of the exception that the case must end with. It then has no result."""
    return str(case.options.get("raises", ""))
