"""The class's code, for the files that are written once everyone is graded."""

from collections.abc import Iterable, Iterator, Mapping

from grader.batch.gradebook.final import Student
from grader.batch.output.pages import listed_sources
from grader.batch.run.store import Store
from grader.batch.run.work import Work
from grader.engine.model.key import Key


class HandedIn(Mapping[str, dict[str, str]]):
    """Each student's own source by file name, read from the store only when it is asked for."""

    def __init__(self, key: Key, store: Store, roll: Iterable[tuple[Student, Work]]) -> None:
        self._key = key
        self._store = store
        self.manifests = {s.person.id: work.manifest for s, work in roll if not work.problem}

    def __getitem__(self, student: str) -> dict[str, str]:
        submission = self._store.files(self.manifests[student])
        return listed_sources(self._key, submission) if submission else {}

    def __iter__(self) -> Iterator[str]:
        return iter(self.manifests)

    def __len__(self) -> int:
        return len(self.manifests)
