"""Packages can be asked for while the fork server is still starting."""

from grader.engine.sandbox.launcher import Sandbox


def test_a_new_sandbox_hears_all_of_the_names():
    # More than a read buffer holds, so that reading ahead would cut them in two.
    names = ["json"] * 3000
    for _ in range(3):
        with Sandbox() as sandbox:
            assert sandbox.load(names) == {}
