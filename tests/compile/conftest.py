import pytest
from courses import write_course

from grader.compile.compiler import compile_assignment
from grader.engine.grading import grade_submission
from grader.engine.intake.submission import Submission
from grader.spec.loading import load_assignment


@pytest.fixture
def compiled(tmp_path, shared_sandbox):
    def compile_it(exercise, reference, files=(), seed=None):
        course = write_course(tmp_path, exercise, reference, files)
        return compile_assignment(course, load_assignment(course.specs), seed, shared_sandbox)

    return compile_it


@pytest.fixture
def graded(shared_sandbox):
    def grade_it(compiled, code, others=()):
        assert compiled.problems == []
        files = {name: text.encode() for name, text in ({"work.py": code} | dict(others)).items()}
        report = grade_submission(compiled.key, Submission(files), shared_sandbox)
        return [check for exercise in report.exercises for check in exercise.checks]

    return grade_it
