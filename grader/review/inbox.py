"""Finds all that still needs a person."""

from dataclasses import dataclass

from grader.batch.gradebook.final import FinalGrade
from grader.decisions.effect import OnGradedCode
from grader.decisions.files import Signed
from grader.decisions.kinds import PairFinding
from grader.review.desk import Desk
from grader.review.rulings import Offer, offers
from grader.review.shares import Share
from grader.similarity.compare import Pair


@dataclass(frozen=True)
class Inbox:
    """What is open in one share of the class."""

    conflicts: list[list[Signed]]
    held: list[FinalGrade]
    zeros: list[FinalGrade]
    stale: list[tuple[FinalGrade, list[OnGradedCode]]]
    offers: list[Offer]
    pairs: list[Pair]
    unmarked: list[FinalGrade]

    @property
    def count(self) -> int:
        """How many things there are to settle. Marking is counted apart."""
        lists = (self.conflicts, self.held, self.zeros, self.stale, self.offers, self.pairs)
        return sum(len(each) for each in lists)


def inbox_of(desk: Desk, share: Share) -> Inbox:
    """Gather what is open in a share. Conflicts are everyone's."""
    authors = [grade for grade in desk.authors() if grade.status != "excused"]
    whole = [grade for grade in authors if share.has_whole(grade.student.person.id)]
    return Inbox(
        conflicts=list(desk.ledger.conflicts.values()),
        held=[grade for grade in whole if is_held(grade)],
        zeros=[grade for grade in whole if is_open_zero(grade)],
        stale=[(grade, stale) for grade in whole if (stale := stale_decisions(desk, grade))],
        offers=[offer for offer in offers(desk) if share.has_part(offer.ruling.exercise)],
        pairs=[
            pair
            for pair in alike_pairs(desk)
            if pair.likely and not finding_on(desk, pair) and share.has_whole(pair.student_a)
        ],
        unmarked=[grade for grade in authors if unmarked_items(grade, share)],
    )


def is_held(grade: FinalGrade) -> bool:
    """Whether the grader could not give a score, and nobody has given one."""
    return bool(grade.doubt)


def is_open_zero(grade: FinalGrade) -> bool:
    """Whether the work earned nothing, and nobody has looked at it."""
    is_settled = grade.student.decided.accepted or grade.overrides
    return grade.automatic == 0 and not is_settled and not is_held(grade)


def stale_decisions(desk: Desk, grade: FinalGrade) -> list[OnGradedCode]:
    """List the decisions on a student that were made on other code than they have now."""
    return desk.effects.stale(grade.student.person.id, grade.student.decided.code)


def unmarked_items(grade: FinalGrade, share: Share) -> list[str]:
    """List the unmarked items in this share, once nothing else holds a student's grade."""
    student = grade.student
    if not grade.awaits_marks or not share.has_student(student.person.id):
        return []
    items = student.decided.rubric
    return [item for item in items if item not in grade.by_exercise and share.has_part(item)]


def alike_pairs(desk: Desk) -> list[Pair]:
    """List the alike pairs, without those who have been made partners since the batch."""
    return [
        pair
        for pair in desk.classroom.pairs
        if pair.student_a not in desk.effects.partners
        and pair.student_b not in desk.effects.partners
    ]


def pair_codes(desk: Desk, pair: Pair) -> dict[str, str]:
    """Return the two students of a pair, each with the code that they have now."""
    students = sorted((pair.student_a, pair.student_b))
    return {name: desk.grades[name].student.decided.code for name in students}


def finding_on(desk: Desk, pair: Pair) -> PairFinding | None:
    """Return what was made of a pair, unless one of the two has handed in other code since."""
    codes = pair_codes(desk, pair)
    found = desk.ledger.standing(("pair", *codes))
    return found if isinstance(found, PairFinding) and found.students == codes else None
