"""Adds --submission to pytest, which loads this in every project: it must stay inert and cheap."""

from collections.abc import Generator
from contextlib import suppress

import pytest

OPTION = "--submission"
_IS_OURS = pytest.StashKey[bool]()


@pytest.hookimpl(hookwrapper=True)
def pytest_load_initial_conftests(
    early_config: pytest.Config, parser: pytest.Parser, args: list[str]
) -> Generator[None, object, None]:
    """Add --submission if it is given, unless the project has an option of that name."""
    if OPTION in args:
        # Not knowing the option yet, pytest took its value for a folder of tests, and would run a
        # student's conftest.py.
        with suppress(ValueError, IndexError):
            early_config.known_args_namespace.file_or_dir.remove(args[args.index(OPTION) + 1])
    yield
    if {OPTION, "-h", "--help"} & {word.partition("=")[0] for word in args}:
        options = parser.parse_known_args([word for word in args if word not in ("-h", "--help")])
        if not hasattr(options, "submission"):
            text = "run the checks in a Fairgrade specs folder on this folder or file"
            parser.getgroup("fairgrade").addoption(OPTION, metavar="PATH", help=text)
            early_config.stash[_IS_OURS] = True


def pytest_configure(config: pytest.Config) -> None:
    """Turn on the collection of checks if --submission is given."""
    if config.stash.get(_IS_OURS, False) and (path := config.getoption("submission")) is not None:
        from grader.pytest_checks import Grading

        submission = (config.invocation_params.dir / path).resolve()
        if not submission.exists():
            raise pytest.UsageError(f"{OPTION}: {path} does not exist")
        config.pluginmanager.register(Grading(submission))
