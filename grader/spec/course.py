"""Finds the course folder: specs/<assignment>/, reference/ and student_template/."""

from dataclasses import dataclass
from pathlib import Path

from grader.engine.errors import GraderError

ASSIGNMENT_FILE = "assignment.yaml"
PACKAGE = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Course:
    root: Path
    specs: Path  # one assignment's folder; its name is the assignment's id

    @property
    def reference(self) -> Path:
        return self._for_this_assignment("reference")

    @property
    def template(self) -> Path:
        return self._for_this_assignment("student_template")

    def _for_this_assignment(self, name: str) -> Path:
        own = self.root / name / self.specs.name
        return own if own.is_dir() else self.root / name


def find_course(spec: Path | None = None) -> Course:
    """`spec`, else the course around the current folder, else the one that ships with the grader.

    The search goes only upwards, so it never enters a submission that is graded from outside.
    """
    if spec is None:
        here = Path.cwd()
        return next(filter(None, map(_course_at, (here, *here.parents))), None) or bundled_course()
    if not spec.is_dir():
        raise GraderError(f"{spec} is not a folder")
    if course := _course_at(spec.resolve()):
        return course
    raise GraderError(f"{spec} holds no {ASSIGNMENT_FILE}, nor specs/<name>/{ASSIGNMENT_FILE}")


def bundled_course() -> Course:
    installed = PACKAGE / "bundled"
    course = _course_at(installed if installed.is_dir() else PACKAGE.parent)
    if course is None:
        raise GraderError("this installation has no bundled assignment; pass --spec")
    return course


def _course_at(folder: Path) -> Course | None:
    if (folder / ASSIGNMENT_FILE).is_file() and folder.parent.name == "specs":
        return Course(folder.parent.parent, folder)
    specs = folder if folder.name == "specs" else folder / "specs"
    found = sorted(path.parent for path in specs.glob(f"*/{ASSIGNMENT_FILE}"))
    if len(found) > 1:
        names = ", ".join(path.name for path in found)
        raise GraderError(f"{specs} holds several assignments ({names}); pick one with --spec")
    return Course(specs.parent, found[0]) if found else None
