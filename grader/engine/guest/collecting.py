"""Hands a student's tests to pytest, and hears how they went."""

import inspect
from importlib import import_module
from types import FunctionType
from typing import Any

from grader.engine.guest.values import describe

NOT_TESTS = ("_", "setup", "teardown")


def names_for_pytest(main: str, has_conftest: bool) -> dict[str, Any]:
    """Import the student's tests, and return their names, with those that pytest would overlook."""
    names: dict[str, Any] = {}
    for module in ["conftest"] * has_conftest + [main]:
        names |= {n: v for n, v in vars(import_module(module)).items() if not n.startswith("__")}
    own = {name: value for name, value in names.items() if _module_of(value) == main}
    suites = {name: value for name, value in own.items() if _is_suite(value)}
    names = {(f"Test{n}" if n in suites and n[:4] != "Test" else n): v for n, v in names.items()}
    if not suites and not any(name.startswith("test") for name in own):
        # Only where nothing has the usual name: otherwise the rest are helpers.
        fixtures = {*names, "capsys", "monkeypatch", "tmp_path"}
        for name, value in own.items():
            if type(value) is FunctionType and not name.lower().startswith(NOT_TESTS):
                can_run = fixtures.issuperset(inspect.signature(value).parameters)
                is_fixture = hasattr(value, "_pytestfixturefunction")
                if (can_run or hasattr(value, "pytestmark")) and not is_fixture:
                    names[f"test_{name}"] = value
    return names


def _module_of(value: object) -> str:
    return value.__module__ if isinstance(value, type | FunctionType) else ""


def _is_suite(value: object) -> bool:
    """Say whether it is a class of tests, and not a base that only lends its tests to others."""
    if not isinstance(value, type) or type.__subclasses__(value):
        return False
    return any(name.startswith("test") and callable(getattr(value, name)) for name in dir(value))


class Tally:
    """A pytest plugin that counts the tests which pass, and keeps the first to fail."""

    def __init__(self, files: frozenset[str]) -> None:
        self._files = files
        self.reading: dict[str, Any] = {"passed": 0}

    def pytest_runtest_logreport(self, report: Any) -> None:
        """Count a test. One that is skipped, or is expected to fail, shows nothing."""
        if report.failed:
            self.reading.setdefault("failed", report.nodeid.partition("::")[2][:200] or "a test")
        elif report.passed and report.when == "call":
            self.reading["passed"] += 1

    def pytest_exception_interact(self, call: Any, report: Any) -> None:
        """Keep the first error, with the student's last line on the way to it."""
        self.reading.setdefault("failed", "importing the file")
        if "error" in self.reading or not call.excinfo:
            return
        error = call.excinfo.value
        error = error.__cause__ or error if report.when == "collect" else error
        self.reading["error"] = f"{type(error).__name__}: {describe(error, str)}".strip(": ")
        trace = error.__traceback__
        while trace:
            if (file := trace.tb_frame.f_code.co_filename) in self._files:
                self.reading["place"] = {"file": file, "line": trace.tb_lineno}
            trace = trace.tb_next
