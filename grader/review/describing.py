"""Puts decisions and grades into words for the staff."""

from datetime import datetime, timezone

from grader.batch.gradebook.final import FinalGrade
from grader.decisions import kinds
from grader.decisions.files import Signed
from grader.engine.text.wording import amount, points
from grader.review.desk import Desk


def described(desk: Desk, decision: kinds.Decision) -> str:
    """Say what a decision does, without naming the student whom it is about."""
    match decision:
        case kinds.Score(exercise=exercise, comment=comment):
            what = exercise or "The whole grade"
            return _quoting(f"{what} set to {points(decision.points)}", comment)
        case kinds.Excusal(comment=comment):
            return _quoting("Excused", comment)
        case kinds.Acceptance():
            return "The automatic result stands"
        case kinds.Choice(file=file):
            return f"{file} is the copy to grade"
        case kinds.Reason(item=item, text=text):
            return _quoting(f"{amount(decision.points_off, 'point')} off {item} for", text)
        case kinds.ItemMark():
            return _item_mark(desk, decision)
        case kinds.Remark(file=file, line=line, text=text):
            return _quoting(f"Comment on {file}, line {line}" if file else "Comment", text)
        case kinds.Ruling(function=function, comment=comment):
            reach = amount(len(decision.students), "student")
            back = amount(decision.points, "point")
            return _quoting(f"{back} back on {function} for {reach}", comment)
        case kinds.Partnership(graded_with=partner):
            return f"Has the grade of {desk.label(partner)}"
        case kinds.PairFinding(students=students, finding=finding, note=note):
            return _quoting(f"{' and '.join(map(desk.label, students))}: {finding}", note)
        case kinds.Split(divided=divided, shares=shares):
            return f"The {divided} are split between {', '.join(shares)}"


def recounted(desk: Desk, signed: Signed) -> str:
    """Say what one step in the history did, and to whom."""
    student = getattr(signed.decision, "student", None)
    whom = f"{desk.label(student)}: " if student else ""
    verb = "Withdrawn. " if signed.stamp.withdrawn else ""
    return f"{whom}{verb}{described(desk, signed.decision)}"


def when(signed: Signed) -> str:
    """Say when a decision was made, by this machine's clock."""
    try:
        made = datetime.fromisoformat(signed.stamp.at).replace(tzinfo=timezone.utc)
        return f"{made.astimezone():%b %d, %H:%M}"
    except (ValueError, OSError, OverflowError):  # the file was edited by hand
        return signed.stamp.at


def grade_in_words(grade: FinalGrade) -> str:
    """Return the score, or a word for why there is none."""
    if grade.score is not None:
        return points(grade.score)
    if grade.status == "excused":
        return "excused"
    return "to mark" if grade.awaits_marks else "held"


def _item_mark(desk: Desk, mark: kinds.ItemMark) -> str:
    found = [desk.ledger.standing(("reason", name)) for name in mark.reasons]
    reasons = "; ".join(each.text for each in found if isinstance(each, kinds.Reason))
    if mark.points is not None:
        given = f"{points(mark.points)} of {points(mark.out_of)}"
        return _quoting(f"{mark.item} marked {given}", reasons)
    return _quoting(f"{mark.item} marked", reasons) if reasons else f"Full marks for {mark.item}"


def _quoting(sentence: str, text: str) -> str:
    return f"{sentence} “{text}”" if text else sentence
