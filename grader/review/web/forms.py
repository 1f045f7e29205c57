"""Every form posts to the page that it is on, and names the action that handles it.

An action that succeeds leads to a fresh page. One that is refused shows the same page again, with
all that was typed, and a message beside the field.
"""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import TypeVar

from werkzeug.datastructures import FileStorage, MultiDict

from grader.batch.gradebook.final import Student
from grader.decisions.files import Signed
from grader.decisions.kinds import Decision
from grader.engine.text.wording import points
from grader.review.desk import Desk

MAX_TEXT_LENGTH = 5000
Option = TypeVar("Option")


class Refusal(Exception):
    """Something in a form is not right. Without a field, it is about the form as a whole."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field


@dataclass(frozen=True)
class Refused:
    """A form as it was sent, and what is wrong with it."""

    form: str = ""
    values: "MultiDict[str, str] | None" = None
    field: str = ""
    message: str = ""


class Form:
    """Reads and checks the fields that were sent, and records the decisions that they make."""

    def __init__(
        self, desk: Desk, values: "MultiDict[str, str]", files: Mapping[str, FileStorage]
    ) -> None:
        self.desk = desk
        self.values = values
        self.files = files
        self.recorded: list[Signed] = []

    def text(self, field: str, needed: str = "", most: int = MAX_TEXT_LENGTH) -> str:
        """Return a field's text. `needed` is the message for an empty one, where that is wrong."""
        text = self.values.get(field, "").replace("\r\n", "\n").strip()
        if needed and not text:
            raise Refusal(needed, field)
        if len(text) > most:
            raise Refusal(f"This is over {most:,} characters; shorten it.", field)
        return text

    def points(self, field: str, most: float) -> float | None:
        """Return a number from 0 to `most`, or None for an empty field."""
        if not (text := self.text(field)):
            return None
        try:
            number = float(text.replace(",", "."))
        except ValueError:
            number = math.nan
        if not 0 <= number <= most:
            raise Refusal(f"Enter a number from 0 to {points(most)}.", field)
        return round(abs(number), 4)

    def one_of(self, field: str, options: Mapping[str, Option]) -> Option:
        """Return what a field names, which the page offered but which may have gone since."""
        if (name := self.values.get(field, "")) not in options:
            raise Refusal("This has changed since the page was shown. Look at it again.")
        return options[name]

    def ticked(self, field: str) -> Collection[str]:
        """Return the values of the boxes that were ticked."""
        return set(self.values.getlist(field))

    def student(self) -> Student:
        """Return whom the form is about, if their code is still what the page showed."""
        student = self.one_of("student", self.desk.by_page).student
        if self.values.get("code") != student.decided.code:
            raise Refusal("This student's code has changed since the page was shown. Look again.")
        return student

    def decide(self, decision: Decision, *, withdrawn: bool = False) -> None:
        """Record a decision, or withdraw it, unless that changes nothing.

        It replaces only what the page showed. What another TA has decided since then stays, as a
        conflict.
        """
        ledger, name = self.desk.ledger, self.desk.name
        latest = ledger.latest(decision.subject)
        left_standing = None if withdrawn else decision
        if all(left_standing == each.left_standing for each in latest) and (latest or withdrawn):
            return
        since = ledger.history[self.values.get("seen", 0, type=int) :]
        unseen = {each.stamp.id for each in since} - self.desk.made_here
        seen = [each for each in latest if each.stamp.id not in unseen]
        self.recorded.append(ledger.record(decision, name, seen, withdrawn=withdrawn))


# An action returns the sentence that says what it did.
Action = Callable[[Form], str]
