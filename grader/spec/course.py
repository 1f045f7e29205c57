"""Finds the course folder: specs/<assignment>/, reference/ and student_template/."""

from pathlib import Path
from typing import NamedTuple

from grader.engine.errors import GraderError

ASSIGNMENT_FILE = "assignment.yaml"
PACKAGE = Path(__file__).resolve().parent.parent


class Course(NamedTuple):  # not a dataclass, whose import would hold up the start of the sandbox
    """Where one assignment's specs, reference solution and template are."""

    root: Path
    specs: Path  # one assignment's folder; its name is the assignment's id

    @property
    def reference(self) -> Path:
        """The reference solution's folder: reference/<assignment>/, or else reference/."""
        own = self.root / "reference" / self.specs.name
        return own if own.is_dir() else own.parent

    def reference_file(self, name: str) -> Path:
        """Return the reference's file of that name, which may be a script or a notebook."""
        named = self.reference / name
        kinds = (named, named.with_suffix(".py"), named.with_suffix(".ipynb"))
        return next((path for path in kinds if path.exists()), named)

    @property
    def template(self) -> Path:
        """The template's folder: student_template/<assignment>/, or else its parent."""
        # A template that is not written yet gets a folder of its own if the reference has one.
        own = self.root / "student_template" / self.specs.name
        apart = self.reference.parent != self.root and not has_code(own.parent)
        return own if own.is_dir() or apart else own.parent


def has_code(folder: Path) -> bool:
    """Say whether there is a script or a notebook directly in the folder."""
    return any(path.suffix in (".py", ".ipynb") for path in folder.glob("[!.]*"))


def find_course(spec: Path | None = None) -> Course:
    """Return the course at `spec`, else around the current folder, else the bundled one.

    The search goes only upwards, so it never enters a submission that is graded from outside.
    """
    return _only(find_assignments(spec) or [bundled_course()])


def own_course(spec: Path | None = None) -> Course:
    """Return the course as `find_course` does, but never the bundled one: for writing to."""
    if found := find_assignments(spec):
        return _only(found)
    raise GraderError("there is no course folder here; go into one, or make one with `grader new`")


def find_assignments(spec: Path | None = None) -> list[Course]:
    """Return every assignment in `spec`, else in the course around the current folder."""
    if spec is None:
        here = Path.cwd()
        for folder in (here, *here.parents):
            if found := _assignments_at(folder):
                return found
        return []
    if not spec.is_dir():
        raise GraderError(f"{spec} is not a folder")
    if found := _assignments_at(spec.resolve()):
        return found
    if (spec / ASSIGNMENT_FILE).is_file():
        raise GraderError(f"{spec} must be inside a folder called specs, beside reference")
    raise GraderError(f"{spec} holds no {ASSIGNMENT_FILE}, nor specs/<name>/{ASSIGNMENT_FILE}")


def bundled_course() -> Course:
    """Return the course that ships with the grader."""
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
