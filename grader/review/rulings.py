"""Finds the ruling on each mistake, and those who match it but came too late for it."""

import zlib
from dataclasses import dataclass

from grader.decisions.kinds import Ruling
from grader.review.desk import Desk
from grader.review.mistakes import Mistake


@dataclass(frozen=True)
class Offer:
    """A ruling, and the students with its mistake whom it has not been asked about."""

    mistake: Mistake
    ruling: Ruling
    students: dict[str, str]  # each with their code

    @property
    def token(self) -> str:
        """Names the offer in a form. It changes when the students or their code do."""
        return f"{self.mistake.id}-{zlib.crc32(ascii(self.students).encode())}"


def members(desk: Desk, mistake: Mistake) -> dict[str, str]:
    """Return those who made a mistake, each with their code."""
    return {name: desk.grades[name].student.decided.code for name in mistake.faults}


def rulings_on(desk: Desk, mistake: Mistake) -> list[Ruling]:
    """Return the rulings on a mistake, its own first.

    A regrade can give a group another id, so a ruling is also known by whom it reaches.
    """
    fault = mistake.fault
    found = [
        ruling
        for ruling in desk.ledger.every(Ruling)
        if (ruling.exercise, ruling.function) == (fault.exercise, fault.function)
        and (
            ruling.mistake == mistake.id or ruling.students.items() & members(desk, mistake).items()
        )
    ]
    return sorted(found, key=lambda ruling: ruling.mistake != mistake.id)


def offers(desk: Desk) -> list[Offer]:
    """List the rulings that late or changed work matches."""
    found = []
    functions = {ruling.function for ruling in desk.ledger.every(Ruling)}
    for mistake in desk.mistakes.values():
        if mistake.fault.function not in functions:
            continue
        if rulings := rulings_on(desk, mistake):
            asked = {each for r in rulings for each in (*r.students.items(), *r.left_out.items())}
            if new := dict(sorted(members(desk, mistake).items() - asked)):
                found.append(Offer(mistake, rulings[0], new))
    return found
