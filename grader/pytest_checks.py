"""A spec's checks as pytest tests: specs/ASSIGNMENT/EXERCISE.yaml::FUNCTION::CHECK."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from grader.api import grade
from grader.compile.course import load_key
from grader.engine.errors import GraderError
from grader.engine.model.key import Check, Exercise, Function, Key
from grader.engine.model.report import ExerciseResult
from grader.engine.model.requests import SECONDS
from grader.engine.text.report import failure_text
from grader.engine.text.visible import one_line
from grader.render.statuses import runner_status
from grader.spec.course import ASSIGNMENT_FILE

# The engine's own limits end a runaway long before pytest-timeout does.
BACKSTOP_SECONDS = 300
BACKSTOP_FACTOR = 10


class Grading:
    """The hooks that are in force with --submission, and what has been graded so far."""

    def __init__(self, submission: Path) -> None:
        self._submission = submission
        self._keys: dict[Path, Key | None] = {}
        self._results: dict[tuple[Path, str], ExerciseResult | str] = {}

    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        """Skip the submission, whose tests and conftest.py would run outside the sandbox."""
        return True if collection_path.resolve() == self._submission else None

    def pytest_collect_file(
        self, file_path: Path, parent: pytest.Collector
    ) -> "ExerciseFile | None":
        """Collect each YAML file in an assignment's folder."""
        folder = file_path.parent
        is_spec = file_path.suffix in (".yaml", ".yml") and folder.parent.name == "specs"
        if not is_spec or not (folder / ASSIGNMENT_FILE).is_file():
            return None
        return ExerciseFile.from_parent(parent, path=file_path, grading=self)

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        """Sort checks into the assignment's order, so that -x stops at the first to fix."""
        items.sort(key=lambda item: item.order if isinstance(item, CheckItem) else ("", 0))

    def key(self, folder: Path) -> Key | None:
        """Return an assignment's key. A faulty one raises once, and is None from then on."""
        if folder not in self._keys:
            self._keys[folder] = None
            self._keys[folder] = load_key(folder)
        return self._keys[folder]

    def result(self, folder: Path, exercise: str, choices: list[str]) -> ExerciseResult | str:
        """Return an exercise's result, or why there is none. It is graded on first use."""
        if (folder, exercise) not in self._results:
            self._results |= {(folder, name): "Grading was cut short." for name in choices}
            try:
                report = grade(self._submission, spec=folder, only=choices)
                self._results |= {(folder, result.id): result for result in report.exercises}
            except GraderError as error:
                self._results |= {(folder, name): str(error) for name in choices}
        return self._results[folder, exercise]


class ExerciseFile(pytest.File):
    """An exercise's spec file."""

    def __init__(self, *, grading: Grading, **node: Any) -> None:
        super().__init__(**node)
        self.grading = grading
        self.choices: list[Exercise] = []  # it and its rivals, which decide whether it counts
        self.position = 0

    def collect(self) -> Iterator[pytest.Collector]:
        """Yield a collector for each of the exercise's functions."""
        try:
            key = self.grading.key(self.path.parent)
        except GraderError as error:
            raise self.CollectError(str(error)) from None
        exercises = key.exercises if key else ()
        for position, exercise in enumerate(exercises):
            if exercise.id == self.path.stem:
                rivals = [e for e in exercises if e.group and e.group == exercise.group]
                self.choices, self.position = rivals or [exercise], position
                for function in exercise.functions:
                    yield FunctionChecks.from_parent(self, name=function.name, target=function)

    def result(self) -> ExerciseResult | str:
        """Return the exercise's result, or why there is none."""
        return self.grading.result(self.path.parent, self.path.stem, [e.id for e in self.choices])


class FunctionChecks(pytest.Collector):
    """One function's checks."""

    def __init__(self, *, target: Function, **node: Any) -> None:
        super().__init__(**node)
        self.target = target

    def collect(self) -> Iterator[pytest.Item]:
        """Yield a test for each check."""
        for check in self.target.checks:
            name = one_line(check.name).replace("::", ":")
            yield CheckItem.from_parent(self, name=name, function=self.target.name, check=check)


class CheckItem(pytest.Item):
    """One check, as a test."""

    def __init__(self, *, function: str, check: Check, **node: Any) -> None:
        super().__init__(**node)
        file = self.getparent(ExerciseFile)
        assert file
        self._file, self._names = file, (function, check.name)
        self.order = (str(self.path.parent), file.position)
        config = self.config
        has_plugin = config.pluginmanager.hasplugin("timeout")
        if has_plugin and config.getoption("timeout", None) is None:
            checks = (c for e in file.choices for f in e.functions for c in f.checks)
            allowed = sum(each.seconds or SECONDS for each in checks)
            self.add_marker(pytest.mark.timeout(BACKSTOP_SECONDS + BACKSTOP_FACTOR * allowed))

    def runtest(self) -> None:
        """Pass, skip or fail according to the grader's verdict."""
        exercise = self._file.result()
        if isinstance(exercise, str):
            pytest.fail(exercise, pytrace=False)
        check = next(c for c in exercise.checks if (c.function, c.name) == self._names)
        status, message = runner_status(exercise, check)
        if status == "skipped":
            pytest.skip(one_line(message))
        if status != "passed":
            lead = "Needs review. " if status == "error" else ""
            pytest.fail(lead + failure_text(check), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        """Return the place and title that pytest shows for the test."""
        return self.path, 0, one_line(": ".join(self._names))
