"""What is known before a download is opened, which settles names that could be read two ways."""

import os
from dataclasses import dataclass, field

from grader.batch.download.handin import IdKind, id_key, name_key
from grader.intake.names import squashed


@dataclass(frozen=True)
class Expected:
    """The assignment's files and names, and the students that a gradebook or a past run lists."""

    files: tuple[str, ...]
    titles: tuple[str, ...] = ()  # the assignment's id and title
    roster: dict[tuple[IdKind, str], str] = field(default_factory=dict)  # by kind and `id_key`
    names: frozenset[str] = frozenset()  # each as its `name_key`

    @property
    def own_names(self) -> list[str]:
        """All that the assignment is called: its id, its title and its files."""
        return [*self.titles, *(os.path.splitext(file)[0] for file in self.files)]

    def is_assignment(self, label: str) -> bool:
        """Whether a folder's name is the assignment's."""
        return squashed(label) in map(squashed, self.own_names)

    def is_student(self, label: str) -> bool:
        """Whether a folder's or file's name is a known student's id or name."""
        kinds: tuple[IdKind, ...] = ("canvas", "moodle", "login", "number", "email", "label")
        is_id = any((kind, id_key(label)) in self.roster for kind in kinds)
        return is_id or name_key(label) in self.names
