"""Small course folders, written for one test."""

import textwrap

from grader.spec.course import find_course

ASSIGNMENT = "format: 1\nfile: work.py\nseed: 7\n"


def write_course(root, exercise, reference="", files=()):
    """`exercise` becomes specs/unit/one.yaml. `files` are further ones, by path."""
    texts = {
        "specs/unit/assignment.yaml": ASSIGNMENT,
        "specs/unit/one.yaml": exercise,
        "reference/work.py": reference,
    }
    for name, text in (texts | dict(files)).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        data = text if isinstance(text, bytes) else textwrap.dedent(text).encode()
        (root / name).write_bytes(data)
    return find_course(root / "specs" / "unit")


def one_function(*checks, signature="f(n)", settings=""):
    """An exercise whose checks are on lines 6, 7 and so on."""
    head = f"points: 6\nfunctions:\n  {signature}:\n    {settings}\n    checks:\n"
    return head + "".join(f"      - {check}\n" for check in checks)
