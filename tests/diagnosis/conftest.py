import pytest
from lab_course import write_files

from grader.compile.course import load_key
from grader.engine.diagnosis.diagnosing import diagnose
from grader.engine.grading import grade_submission
from grader.engine.intake.submission import Submission

FILES = {
    "specs/lab/assignment.yaml": "format: 1\nfile: lab.py\n",
    "specs/lab/sums.yaml": """\
points: 10
functions:
  total(xs):
    checks:
      - generate: {xs: {list: 1..9, size: 1..5}}
      - {name: secret, hidden: true, call: "total([])"}
  average(xs):
    checks: ["average([1, 2])", "average([9, 4, 4, 7])"]
""",
    "specs/lab/big.yaml": """\
points: 5
functions:
  big(xs):
    checks: [{generate: {xs: {list: 1..1000, size: 3..8}}}]
""",
    "specs/lab/agrees.yaml": """\
points: 5
functions:
  agrees():
    checks:
      - cases: [{input: [y]}, {input: ["yes"]}, {input: [n]}]
""",
    "reference/lab.py": """\
def total(xs):
    return sum(xs)

def average(xs):
    return total(xs) / len(xs)

def big(xs):
    return max(xs)

def agrees():
    return input() in ("y", "yes")
""",
    "student_template/lab.py": "def total(xs):\n    pass\n",
}


@pytest.fixture(scope="session")
def sums_course(tmp_path_factory):
    return write_files(tmp_path_factory.mktemp("sums"), FILES)


@pytest.fixture(scope="session")
def sums_key(sums_course):
    return load_key(sums_course)


@pytest.fixture(scope="session")
def explain(sums_key, shared_sandbox):
    """Grades and diagnoses a file. Unlike the commands, it lets a fault of the grader's show."""

    def explain(source, key=sums_key, fixes=True):
        submission = Submission(
            {"lab.py": source if isinstance(source, bytes) else source.encode()}
        )
        graded = grade_submission(key, submission, shared_sandbox)
        report = diagnose(graded, key, submission, shared_sandbox, fixes)
        assert verdicts(report) == verdicts(graded)
        return report

    return explain


def verdicts(report):
    return report.score, [(c.name, c.status, c.score) for e in report.exercises for c in e.checks]
