"""The first checks of a file of tests, with mutants of its module as the faulty versions."""

import json
from pathlib import Path

from grader.compile.selection.mutants import mutants
from grader.decoding import decode_lines
from grader.engine.errors import GraderError
from grader.spec.problems import short_path

MOST_FAULTS = 4


def module_under_test(tests: Path) -> Path | None:
    """Return the module beside a file that is named for it, as test_leap.py is for leap.py."""
    module = tests.with_name(tests.name.removeprefix("test_").replace("_test.py", ".py"))
    return module if module != tests and module.is_file() else None


def faulty_versions(module: Path, folder: Path) -> tuple[str, dict[Path, str]]:
    """Return the checks as YAML, and their files, to go in `folder`. Raises `GraderError`."""
    try:
        found = mutants(module.name, decode_lines(module.read_bytes()))
    except SyntaxError as error:
        message = f"{short_path(module)}:{error.lineno}: {error.msg}; fix it first"
        raise GraderError(message) from None
    if not found:
        raise GraderError(f"{short_path(module)} has no code to make faulty; write it first")
    wanted = min(MOST_FAULTS, len(found))
    checks, files = [], {}
    for number in range(1, wanted + 1):
        mutant = found[(number - 1) * len(found) // wanted]
        path = folder / f"{module.stem}_fault{number}.py"
        if path.exists():
            raise GraderError(f"{short_path(path)} already exists; move it away")
        # Students see a check's name, so the change is told only in the file.
        change = " ".join(mutant.change.split())
        files[path] = f"# In line {mutant.line} of {module.name}, {change}.\n{mutant.source}\n"
        checks.append(f"- {{name: notices fault {number}, catches: {json.dumps(path.name)}}}\n")
    return "".join(checks), files
