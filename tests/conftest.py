import os
import signal
from pathlib import Path

import pytest
from hypothesis import settings
from installation import install

from grader.compile.course import load_key
from grader.engine.sandbox.launcher import Sandbox

REPOSITORY = Path(__file__).resolve().parent.parent

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would the graders that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_runtest_setup(item):
    if item.get_closest_marker("slow") and os.environ.get("CI") != "true":
        pytest.skip("slow; runs with CI=true")


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    """One cache for the run, shared by its workers, and never the user's own."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FAIRGRADE_CACHE", str(shared / "cache"))
        yield


@pytest.fixture(scope="session")
def hw8(_private_cache):
    return load_key(REPOSITORY)


@pytest.fixture(scope="session")
def shared_sandbox():
    with Sandbox() as sandbox:
        yield sandbox


@pytest.fixture(scope="session")
def fresh_sandbox():
    """Gives every check a process of its own, for comparing."""
    with Sandbox(_fresh=True) as sandbox:
        yield sandbox


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """The built wheel in an environment of its own; see `Installation`."""
    return install(tmp_path_factory.mktemp("wheel"))
