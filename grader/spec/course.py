"""Finds the course folder: specs/<assignment>/, reference/ and student_template/."""

from pathlib import Path
from typing import NamedTuple

from grader.engine.errors import GraderError

ASSIGNMENT_FILE = "assignment.yaml"
PACKAGE = Path(__file__).resolve().parent.parent


class Course(NamedTuple):  # not a dataclass, whose import would hold up the start of the sandbox
    root: Path
    specs: Path  # one assignment's folder; its name is the assignment's id

    @property
    def reference(self) -> Path:
        own = self.root / "reference" / self.specs.name
        return own if own.is_dir() else own.parent

    @property
    def template(self) -> Path:
        """One that is not written yet goes in a folder of its own if the reference has one."""
        own = self.root / "student_template" / self.specs.name
        apart = self.reference.parent != self.root and not any(own.parent.glob("*.py"))
        return own if own.is_dir() or apart else own.parent


def find_course(spec: Path | None = None) -> Course:
    """`spec`, else the course around the current folder, else the one that ships with the grader.

    The search goes only upwards, so it never enters a submission that is graded from outside.
    """
    return _only(find_assignments(spec) or [bundled_course()])


def own_course(spec: Path | None = None) -> Course:
    """For commands that write, and so must never fall back on the bundled course."""
    if found := find_assignments(spec):
        return _only(found)
    raise GraderError("there is no course folder here; go into one, or make one with `grader new`")


def find_assignments(spec: Path | None = None) -> list[Course]:
    """Every assignment in `spec`, else in the course around the current folder, if any."""
    if spec is None:
        here = Path.cwd()
        return next(filter(None, map(_assignments_at, (here, *here.parents))), [])
    if not spec.is_dir():
        raise GraderError(f"{spec} is not a folder")
    if found := _assignments_at(spec.resolve()):
        return found
    if (spec / ASSIGNMENT_FILE).is_file():
        raise GraderError(f"{spec} must be inside a folder called specs, beside reference")
    raise GraderError(f"{spec} holds no {ASSIGNMENT_FILE}, nor specs/<name>/{ASSIGNMENT_FILE}")


def bundled_course() -> Course:
    installed = PACKAGE / "bundled"
    if found := _assignments_at(installed if installed.is_dir() else PACKAGE.parent):
        return _only(found)
    raise GraderError("this installation has no bundled assignment; pass --spec")


def _assignments_at(folder: Path) -> list[Course]:
    if (folder / ASSIGNMENT_FILE).is_file() and folder.parent.name == "specs":
        return [Course(folder.parent.parent, folder)]
    specs = folder if folder.name == "specs" else folder / "specs"
    return [Course(specs.parent, p.parent) for p in sorted(specs.glob(f"*/{ASSIGNMENT_FILE}"))]


def _only(found: list[Course]) -> Course:
    if len(found) > 1:
        names = ", ".join(course.specs.name for course in found)
        several = f"{found[0].specs.parent} holds several assignments ({names})"
        raise GraderError(f"{several}; name one as DIR or with --spec, such as {found[0].specs}")
    return found[0]
