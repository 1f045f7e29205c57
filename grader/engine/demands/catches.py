"""Tests that students write: they pass on the right module, and notice a faulty one."""

import re
from collections.abc import Mapping, Sequence

from grader.engine.demands.demand import CheckDraft, Context, Demand, Failure, Tried
from grader.engine.demands.ending import stopped
from grader.engine.model.key import Case, Check, Function
from grader.engine.model.observations import Observation, Place
from grader.engine.model.plain import Plain, from_plain
from grader.engine.model.problem import Problem, count
from grader.engine.model.record import record, replace

PYTEST_BROKE = (3, 4)  # its statuses for an error of its own, and for wrong usage
# Ways past the veils of guest/under_test.py, which no test of behaviour needs.
PRYING = (
    r"^[^#\n]*?\b(__code__|__closure__|__globals__|__loader__|__spec__|co_(?:code|consts|names)"
    r"|tb_frame|tb_lineno|_getframe|currentframe|getclosurevars|set(?:trace|profile)|meta_path"
    r"|get_objects|get_referents|grader\.engine)\b"
)


@record
class SuiteRun:
    """How a run of the tests went. It ends at the first that fails."""

    passed: int = 0
    failed: str = ""  # the test's name
    error: str = ""
    place: Place | None = None
    status: int = 0  # pytest's


@record
class Catches(Demand):
    """The student's tests must pass on the right module, and fail on a faulty one.

    Its check has two cases, whose `version` is the right module's text and the faulty one's.
    """

    key = "catches"
    is_costly = True
    runs_alone = True  # so that nothing but the module can make the two runs differ
    module: str
    faulty: str

    @classmethod
    def from_spec(cls, draft: CheckDraft) -> Demand | None:
        return cls(draft.keys["tests"], draft.keys["catches"]) if draft.keys["catches"] else None

    def instruments(self, case: Case, function: Function) -> Mapping[str, Plain]:
        return {"tests": {"file": self.module, "source": case.options["version"]}}

    def expect(self, reference: Tried, context: Context) -> None:
        name = self.faulty if is_faulty(reference.case) else f"the reference's {self.module}"
        if error := reference.seen.error:
            crash = f"{error.kind}: {error.message}"
            raise ValueError(f"{name} cannot be imported ({crash}); mend it")
        if problem := self.judge_run(reference.case, reference.seen, context):
            raise ValueError(f"the reference's own tests fail this check: {problem.message}")

    def explain(self, check: Check) -> str:
        return f"pass on the reference's {self.module}, and have a test fail on {self.faulty}"

    def explain_case(self, case: Case) -> list[str]:
        return [f"fails on {self.faulty}" if is_faulty(case) else f"passes on {self.module}"]

    def judge(self, cases: Sequence[Tried], context: Context) -> Failure | None:
        if failure := super().judge(cases, context):
            return replace(failure, is_relative=True)
        survey = context.subject.survey
        files = [*(o.file for o in survey.outlines), survey.program.modules.get("conftest")]
        for file in (file for file in files if file and file in survey.texts):
            if found := re.search(PRYING, survey.texts[file], re.MULTILINE):
                message = f"{file} uses {found[1]}, so it may test how the module is written."
                location = survey.location(file, found.string.count("\n", 0, found.end()) + 1)
                problem = Problem("looks inside the module", message, location=location)
                return Failure(replace(problem, undecided=True), cases[0].case, is_relative=True)
        return None

    def judge_run(self, case: Case, seen: Observation, context: Context) -> Problem | None:
        suite, who = from_plain(SuiteRun, seen.readings.get("tests", {})), context.who
        if seen.stop:
            # Tests that never finish on the faulty module alone do not let it pass.
            is_noticed = is_faulty(case) and seen.stop not in ("stalled", "bulk", "garbage")
            if seen.stop == "input" and not is_noticed:
                return Problem("asks for input", f"{who} waits for input, which tests must not.")
            return None if is_noticed else stopped(seen.stop, who)
        if seen.error or suite.status in PYTEST_BROKE:
            return Problem("pytest failed", f"pytest could not run {who}.", undecided=True)
        if is_faulty(case):
            message = f"No test fails on {self.faulty}: {count(suite.passed, 'test')} passed."
            return None if suite.failed else Problem("misses the fault", message)
        if suite.failed:
            error = f", with {suite.error}" if suite.error else ""
            message = f"On the right {self.module}, {suite.failed} fails{error}."
            place = suite.place
            location = context.subject.survey.location(place.file, place.line) if place else None
            return Problem("fails on the right module", message, location=location)
        message = f"{who} has no test that runs. Write functions whose names start with test_."
        return None if suite.passed else Problem("has no tests", message)


def is_faulty(case: Case) -> bool:
    """Say whether the case runs the tests on the faulty module."""
    return bool(case.options["is_faulty"])
