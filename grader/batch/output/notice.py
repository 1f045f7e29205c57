"""A list for the TA to act on. The closing summary and the dashboard show the same ones."""

from dataclasses import dataclass

from grader.batch.download.handin import Person, name_key


@dataclass(frozen=True)
class Notice:
    """A titled list. One without lines is not shown.

    A line that starts with a student's `label` and a colon links to their page on the dashboard.
    """

    title: str
    lines: tuple[str, ...]


def label(person: Person) -> str:
    """Return a person's id and name, as notices show them."""
    is_named_by_id = name_key(person.id) == name_key(person.name)  # as a folder often is
    return person.id if is_named_by_id else f"{person.id} {person.name}".strip()
