"""Runs the student's tests with pytest, on one version of the module under test."""

import io
import os
import sys
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from typing import Any

from grader.engine.guest.collecting import Tally
from grader.engine.guest.instruments.files import write_files
from grader.engine.guest.instruments.instrument import Instrument
from grader.engine.guest.loader import Namespace
from grader.engine.guest.under_test import UnderTest

# The student's modules are not on disk, so pytest is given this file in their place.
FOLDER = ".tests"
STAND_IN = """\
from grader.engine.guest.collecting import names_for_pytest as __names
globals().update(__names({main!r}, {has_conftest}))
"""
OPTIONS = "-x --assert=plain --tb=no --capture=sys -p no:cacheprovider -p no:faulthandler"


class Tests(Instrument):
    """Runs the student's tests on one version of a module.

    Its settings hold the module's `file` and `source`. It undoes nothing, as it runs alone.
    """

    runs_the_file = True

    def before_run(self, scope: Namespace) -> None:
        self._tally = Tally(self.loader.files)

    def set_up(self, scope: Namespace) -> None:
        pytest, unittest = import_module("pytest"), import_module("unittest")
        version = UnderTest(self.settings["file"], self.settings["source"])
        sys.meta_path.insert(0, version)
        import_module(version.name)
        has_conftest = "conftest" in self.program["modules"]
        text = STAND_IN.format(main=self.program["main"], has_conftest=has_conftest)
        file = f"{FOLDER}/test_handed_in_.py"
        write_files({file: text, f"{FOLDER}/pytest.ini": "[pytest]\n"})
        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        run = pytest.main
        # A file that starts a test runner as it is imported is under one already.
        vars(pytest)["main"] = vars(unittest)["main"] = lambda *arguments, **named: 0
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            status = run([*OPTIONS.split(), f"--basetemp={FOLDER}/tmp", file], [self._tally])
        self._tally.reading["status"] = int(status)

    def read(self) -> dict[str, Any]:
        return self._tally.reading


INSTRUMENT = Tests
