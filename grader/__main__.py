"""Runs the command as `python -m grader`."""

from grader.cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
