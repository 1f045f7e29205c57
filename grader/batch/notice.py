"""A list for the TA to act on. The closing summary and the dashboard show the same ones."""

from dataclasses import dataclass

from grader.batch.handin import Person


@dataclass(frozen=True)
class Notice:
    title: str
    lines: tuple[str, ...]


def label(person: Person) -> str:
    return f"{person.student} {person.name}".strip()
