"""feedback.zip: everyone's feedback, under the names by which the LMS takes it back."""

import hashlib
import io
import zipfile
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from grader.batch.download.handin import Person
from grader.batch.gradebook.export import Gradebook
from grader.batch.gradebook.final import FinalGrade
from grader.batch.gradebook.matching import match, row_ids, row_name
from grader.batch.gradebook.sheet import Sheet
from grader.batch.lms.record import Lms
from grader.batch.lms.registry import REGISTRY
from grader.batch.output import pages
from grader.batch.output.folder import FEEDBACK
from grader.batch.output.handed_in import HandedIn
from grader.batch.output.notice import Notice, label
from grader.batch.output.summary import Summary
from grader.batch.run.release import release_digest
from grader.batch.run.store import Store
from grader.engine.atomic import write_atomically
from grader.engine.model.key import Key


def write_feedback(
    folder: Path, key: Key, summary: Summary, book: Gradebook | None, store: Store, code: HandedIn
) -> list[Notice]:
    """Write the zip from the students' pages, and return what the TA should know about it."""
    grades = summary.grades
    lms = next((each for each in REGISTRY if each.name == summary.layout), None)
    addressed = _addressed(grades, lms, book)
    paths = {name: folder / pages.feedback_path(g.student.page) for name, g in addressed.items()}
    digest = hashlib.sha256(ascii((release_digest(), list(paths))).encode())
    for path in paths.values():
        digest.update(path.read_bytes())
    made_from = digest.hexdigest().encode()
    if _made_from(folder / FEEDBACK) != made_from:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.comment = made_from
            for name, grade in addressed.items():
                is_page = name.endswith(".html")
                data = paths[name].read_bytes() if is_page else _as_code(key, grade, store, code)
                archive.writestr(name, data)
        write_atomically(folder / FEEDBACK, packed.getvalue())
    reached = {grade.student.page for grade in addressed.values()}
    left_out = tuple(
        f"{label(grade.student.person)}: {pages.feedback_path(grade.student.page)}"
        for grade in grades
        if grade.student.page not in reached
    )
    cautions = [lms.feedback_caution] if lms and lms.feedback_caution and not book else []
    return [
        Notice(f"Not in {FEEDBACK}, for want of a sure address in {summary.layout}", left_out),
        Notice(f"Before you upload {FEEDBACK}", tuple(cautions)),
    ]


def _addressed(
    grades: Sequence[FinalGrade], lms: Lms | None, book: Gradebook | None
) -> dict[str, FinalGrade]:
    """Return whose feedback goes under each name in the zip."""
    if lms is None or lms.feedback_names is None:
        return {f"{grade.student.page}.html": grade for grade in grades}
    people = [grade.student.person for grade in grades]
    listed = _listed(people, book.sheet) if book else {}
    claims = defaultdict(list)
    for person, grade in zip(people, grades, strict=True):
        names = lms.feedback_names(person, listed.get(person.id, []) if book else None)
        for recipient, name in names.items():
            claims[recipient].append((name.encode(errors="replace").decode(), grade))
    # Where two submissions claim one id, either's feedback might go to the wrong person.
    return dict(found[0] for found in claims.values() if len(found) == 1)


def _listed(people: Sequence[Person], sheet: Sheet) -> dict[str, list[Person]]:
    """Return those whom the gradebook lists for each student's work: several for a group's."""
    return {
        student: [Person(student, row_name(sheet, row), row_ids(sheet, row)) for row in rows]
        for student, rows in match(people, sheet).rows.items()
    }


def _made_from(path: Path) -> bytes:
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return archive.comment
    return b""


def _as_code(key: Key, grade: FinalGrade, store: Store, code: HandedIn) -> bytes:
    from grader.render.commented import commented_code

    person = grade.student.person
    stored = store.report(person.id) if grade.scorecard else None
    report = stored.for_students() if stored else pages.no_report(key)
    sources = code.get(person.id, {}) if stored and pages.may_see_code(grade) else {}
    staff = pages.staff_notes(key, grade)
    text = commented_code(report, student=pages.heading(person), staff=staff, sources=sources)
    return text.encode()
