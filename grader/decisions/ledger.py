"""All the decisions in a graded folder, and which of them stand."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from grader.decisions.files import (
    DECISIONS,
    Signed,
    file_names,
    new_stamp,
    read_file,
    write_file,
)
from grader.decisions.kinds import Decision, Personal, Subject
from grader.engine.errors import GraderError

Kind = TypeVar("Kind", bound=Decision)


class Ledger:
    """A decision stands until another replaces it. Two that differ and both stand conflict."""

    def __init__(self, graded: Path, assignment: str) -> None:
        self._folder = graded / DECISIONS
        self._assignment = assignment
        self._names: set[str] = set()
        self.revision = 0  # grows with every change
        self._clear()
        self.refresh()

    def refresh(self) -> None:
        """Take in the files that have arrived, or gone, since the last look."""
        names = file_names(self._folder)
        kept = self._names if self._names <= names else set()
        arrived = [self._read(self._folder / name) for name in sorted(names - kept)]
        if kept != self._names:
            self._clear()
        for signed in arrived:
            self._add(signed)
        self._names = names

    def merge(self, other: Path) -> int:
        """Copy in the decisions of another graded folder, or of its `decisions`; say how many."""
        folder = other / DECISIONS if (other / DECISIONS).is_dir() else other
        theirs = [self._read(folder / name) for name in sorted(file_names(folder))]
        if not theirs:
            raise GraderError(f"{other} holds no decisions")
        before = len(self.history)
        for signed in theirs:
            if not self._has(signed):
                self._write(signed)
        return len(self.history) - before

    def record(
        self, decision: Decision, by: str, replaces: Sequence[Signed], *, withdrawn: bool = False
    ) -> Signed:
        """Write a decision, or its withdrawal, in place of the ones that its author has seen."""
        replaced = [each.stamp.id for each in replaces]
        signed = Signed(new_stamp(self._assignment, by, replaced, withdrawn), decision)
        self._write(signed)
        return signed

    def undo(self, signed: Signed, by: str) -> list[Signed]:
        """Put back what stood before a decision: nothing, another one, or a conflict."""
        earlier = self._by_subject[signed.decision.subject]
        before = [each for each in earlier if each.stamp.id in signed.stamp.replaces]
        if not before:
            return [self.record(signed.decision, by, [signed], withdrawn=True)]
        return [
            self.record(each.decision, by, [signed], withdrawn=each.stamp.withdrawn)
            for each in before
        ]

    def latest(self, subject: Subject) -> list[Signed]:
        """Return the answers to a question that nothing replaces, withdrawals among them."""
        return self._latest.get(subject, [])

    def standing(self, subject: Subject) -> Decision | None:
        """Return the one answer to a question; None if there is none, or there is a conflict."""
        return self._standing.get(subject)

    def every(self, kind: type[Kind]) -> list[Kind]:
        """Return all the decisions of a kind that stand."""
        return [each for each in self._standing.values() if isinstance(each, kind)]

    def about(self, student: str) -> Iterator[Decision]:
        """Yield the standing decisions that are about this student alone."""
        for subject in self._subjects_of.get(student, ()):
            if decision := self._standing.get(subject):
                yield decision

    def _clear(self) -> None:
        self.revision += 1
        self.history: list[Signed] = []  # in the order in which they were taken in
        self.conflicts: dict[Subject, list[Signed]] = {}
        self._by_subject: dict[Subject, list[Signed]] = defaultdict(list)
        self._latest: dict[Subject, list[Signed]] = {}
        self._standing: dict[Subject, Decision] = {}
        self._subjects_of: dict[str, dict[Subject, None]] = defaultdict(dict)

    def _read(self, path: Path) -> Signed:
        signed = read_file(path)
        if signed.stamp.assignment != self._assignment:
            raise GraderError(
                f"{path} is a decision on {signed.stamp.assignment}, not on {self._assignment}"
            )
        return signed

    def _write(self, signed: Signed) -> None:
        self._names.add(write_file(self._folder, signed))
        self._add(signed)

    def _has(self, signed: Signed) -> bool:
        return signed in self._by_subject.get(signed.decision.subject, ())

    def _add(self, signed: Signed) -> None:
        if self._has(signed):  # a file that was copied under a second name
            return
        subject = signed.decision.subject
        self.revision += 1
        self.history.append(signed)
        self._by_subject[subject].append(signed)
        if isinstance(signed.decision, Personal):
            self._subjects_of[signed.decision.student][subject] = None
        answers = self._by_subject[subject]
        replaced = {name for each in answers for name in each.stamp.replaces}
        latest = self._latest[subject] = [e for e in answers if e.stamp.id not in replaced]
        values = [each.left_standing for each in latest]
        self.conflicts.pop(subject, None)
        if any(value != values[0] for value in values):
            self.conflicts[subject] = latest
            self._standing.pop(subject, None)
        elif values and values[0]:
            self._standing[subject] = values[0]
        else:
            self._standing.pop(subject, None)
