from dataclasses import replace

import pytest
from courses import write_course

from grader.compile.compiler import compile_assignment
from grader.engine.grading import grade_submission
from grader.engine.intake.submission import Submission
from grader.spec.loading import load_assignment


@pytest.fixture
def grader_of(tmp_path, shared_sandbox):
    """Compiles an exercise, and returns a function that grades the text of work.py with it."""

    def make(exercise, reference, seed=None):
        course = write_course(tmp_path, exercise, reference)
        compiled = compile_assignment(course, load_assignment(course.specs), seed, shared_sandbox)
        assert compiled.problems == []

        def grade(code, jobs=1, **settings):
            submission = Submission({"work.py": code.encode()})
            key = replace(compiled.key, **settings)
            return grade_submission(key, submission, shared_sandbox, jobs=jobs)

        return grade

    return make
