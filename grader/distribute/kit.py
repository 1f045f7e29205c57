"""The students' kit: the template, a handout, and a self-check that needs nothing installed."""

from dataclasses import dataclass
from pathlib import Path
from string import Template

from grader.compile.course import load_key
from grader.distribute.bundle import BUNDLE_FILE, TEMPLATES, bundle, packed
from grader.distribute.handout import handout_page
from grader.distribute.public import KIT_SEED, public_checks
from grader.engine.atomic import write_atomically
from grader.engine.errors import GraderError
from grader.engine.model.plain import to_plain
from grader.engine.selfcheck import PublicChecks
from grader.spec.course import Course, find_course

HANDOUT_FILE = "handout.html"


@dataclass(frozen=True)
class Kit:
    """The names of the files that `write_kit` wrote, and of those that it left alone."""

    written: tuple[str, ...]
    kept: tuple[str, ...]  # already there with other contents, so perhaps somebody's work


def write_kit(spec: Path | None, folder: Path) -> Kit:
    """Write the kit into `folder`, but never over a starter file that has been changed."""
    course = find_course(spec)
    _require_destination(course, folder)
    checks = public_checks(load_key(spec, KIT_SEED))
    starters = {name: (course.specs / name).read_bytes() for name in checks.key.provided}
    starters |= _template(course)
    generated = {HANDOUT_FILE: handout_page(course, checks)}
    generated |= tester_files(checks) if checks.key.exercises else {}
    kept = [
        name
        for name, data in starters.items()
        if name not in generated and (folder / name).exists()
        if (folder / name).read_bytes() != data
    ]
    files: dict[str, str | bytes] = {**starters, **generated}
    written = [name for name in files if name not in kept]
    for name in written:
        write_atomically(folder / name, files[name])
    return Kit(tuple(written), tuple(kept))


def tester_files(checks: PublicChecks) -> dict[str, str]:
    """Return the self-check's two files, by name."""
    key, engine = checks.key, bundle()
    tester = Template((TEMPLATES / "tester.py.in").read_text(encoding="utf-8")).substitute(
        id=key.id, file=key.files[0], version=engine.version, checks=packed(to_plain(checks))
    )
    return {f"{key.testers[0]}.py": tester, BUNDLE_FILE: engine.text}


def _require_destination(course: Course, folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise GraderError(f"{folder} is a file; the kit needs a folder")
    target = folder.resolve()
    parts = (course.specs.parent, course.root / "reference", course.root / "student_template")
    if target == course.root or any(target.is_relative_to(part) for part in parts):
        raise GraderError(f"{folder} is part of the course; give the kit a folder of its own")


def _template(course: Course) -> dict[str, bytes]:
    paths = [path.relative_to(course.template) for path in sorted(course.template.rglob("*"))]
    files = {
        path.as_posix(): (course.template / path).read_bytes()
        for path in paths
        if not any(part.startswith(".") or part == "__pycache__" for part in path.parts)
        if (course.template / path).is_file()
    }
    if not files:
        raise GraderError(f"{course.template} holds no template; `grader template` writes one")
    return files
