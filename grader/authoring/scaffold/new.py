"""Makes a course folder: a small working one, or a copy of another."""

import re
import secrets
from pathlib import Path

from grader.authoring import schema
from grader.authoring.scaffold.template import write_template
from grader.decoding import decode_lines
from grader.engine.atomic import write_atomically
from grader.engine.errors import GraderError
from grader.spec.course import ASSIGNMENT_FILE, Course, bundled_course, find_course

ASSIGNMENT = """\
format: 1
title: Homework 1
file: hw1.py
seed: {seed}  # decides the values that are generated for grading; keep it from students
"""
EXERCISE = """\
title: Count the vowels
points: 5
functions:
  count_vowels(text):
    description: Return how many of the letters of text are a, e, i, o or u, in either case.
    checks:
      - name: some words
        cases:
          count_vowels("banana"): 3
          count_vowels("EDUCATION"): 5
          count_vowels(""): 0
        hint: Capital letters count too.
      - name: other text
        hidden: true
        generate: {text: {text: "aeiouAEbcy !", size: 0..12}}
"""
REFERENCE = '''\
"""The reference solution. Whatever these functions do is what the checks expect."""


def count_vowels(text):
    return sum(letter in "aeiou" for letter in text.lower())
'''


def new_course(folder: Path, source: str = "") -> Course:
    """Make a small working course in `folder`, or a copy of `source`.

    `source` is the bundled assignment's id, or another course's folder.
    """
    if folder.exists() and (not folder.is_dir() or any(folder.glob("[!.]*"))):
        raise GraderError(f"{folder} is already in use; name a new or empty folder")
    files = _copy_of(_find_source(source)) if source else _starter()
    for path in sorted(schema.SHIPPED.glob("*.json")):
        files[f"{schema.FOLDER_IN_COURSE}/{path.name}"] = path.read_bytes()
    for name, data in files.items():
        write_atomically(folder / name, data)
    course = find_course(folder)
    if not source:
        write_template(course)
    return course


def _starter() -> dict[str, bytes]:
    assignment = ASSIGNMENT.format(seed=_fresh_seed())
    specs = {ASSIGNMENT_FILE: assignment, "count_vowels.yaml": EXERCISE}
    files = {f"specs/hw1/{name}": schema.modeline(name) + text for name, text in specs.items()}
    return {name: text.encode() for name, text in (files | {"reference/hw1.py": REFERENCE}).items()}


def _find_source(source: str) -> Course:
    bundled = bundled_course()
    if source == bundled.specs.name:
        return bundled
    if not Path(source).is_dir():
        raise GraderError(f"--from takes {bundled.specs.name} or a course folder, not {source!r}")
    return find_course(Path(source))


def _copy_of(course: Course) -> dict[str, bytes]:
    folders = {
        f"specs/{course.specs.name}": course.specs,
        "reference": course.reference,
        "student_template": course.template,
    }
    files = {}
    for place, folder in folders.items():
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            name = path.relative_to(folder)
            if not any(part.startswith(".") or part == "__pycache__" for part in name.parts):
                is_spec = path.parent == course.specs and path.suffix in (".yaml", ".yml")
                files[f"{place}/{name.as_posix()}"] = _wired(path) if is_spec else path.read_bytes()
    return files


def _wired(spec: Path) -> bytes:
    """Return a spec's text with its first line pointing to the new course's schema."""
    text = decode_lines(spec.read_bytes())
    if text.startswith("# yaml-language-server:"):
        text = text.partition("\n")[2]
    if spec.name == ASSIGNMENT_FILE:  # the original's may be known to students
        text = re.sub(r"(?m)^seed:.*$", f"seed: {_fresh_seed()}", text)
    return (schema.modeline(spec.name) + text).encode()


def _fresh_seed() -> int:
    return 1 + secrets.randbelow(10**9)
