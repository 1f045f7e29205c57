"""The output folder: what may be written there, and keeping students' pages in step."""

import os
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from grader.batch.download.handin import STORE_NAME
from grader.batch.output.pages import FOLDERS, page_paths
from grader.batch.run.last_run import LAST_RUN_NAME
from grader.batch.run.store import Store
from grader.engine.atomic import write_atomically
from grader.engine.errors import GraderError

GRADES = "grades.csv"
DETAILS = "details.csv"
DASHBOARD = "index.html"
SIMILARITY = "similarity.csv"
FEEDBACK = "feedback.zip"
GRADEBOOK = "gradebook"  # with the extension of the TA's export


def check_folder(folder: Path, source: Path | None, inputs: Iterable[Path]) -> None:
    """Refuse a folder in which the batch would replace something that it did not write."""
    if source and _is_output(folder, source):
        raise GraderError(f"the output would be written over {source}; choose another folder")
    for path in inputs:
        if _is_output(folder, path):
            raise GraderError(f"the output would be written over {path}; move or rename it")
    if source and not source.exists():
        raise GraderError(f"{source} does not exist")
    if folder.is_dir() and not any((folder / n).exists() for n in (STORE_NAME, LAST_RUN_NAME)):
        # Inside the source, an output folder is passed over: it must be no student's.
        in_source = source and folder.resolve().is_relative_to(source.resolve())
        for path in sorted(folder.iterdir()):
            if in_source or _is_output(folder, path):
                raise GraderError(f"{path} was not written by a batch; choose another folder")


def _is_output(folder: Path, path: Path) -> bool:
    if not path.resolve().is_relative_to(folder.resolve()):
        return False
    parts = path.resolve().relative_to(folder.resolve()).parts
    if not parts:
        return True
    name = parts[0].lower()
    written = (GRADES, DETAILS, DASHBOARD, SIMILARITY, FEEDBACK, *FOLDERS)
    return name in written or Path(name).stem == GRADEBOOK


class PageWriter:
    """Writes and removes students' pages, and knows which are up to date."""

    def __init__(self, folder: Path, store: Store) -> None:
        self._folder = folder
        self._store = store
        self._digests = store.pages()
        self._present: set[str] = set()
        for part in FOLDERS:
            (folder / part).mkdir(exist_ok=True)
            for draft in (folder / part).glob(".*.tmp"):  # left by a run that was killed
                draft.unlink()
            self._present |= {f"{part}/{name}" for name in os.listdir(folder / part)}

    def is_current(self, page: str, digest: str) -> bool:
        """Whether a student's pages are all there, and were made from `digest`."""
        return self._digests.get(page) == digest and self._present.issuperset(page_paths(page))

    def write(self, page: str, digest: str, texts: Mapping[str, str]) -> None:
        """Write a student's pages, given by their paths in the output folder."""
        self._store.note_pages(page, "")  # if the run dies here, the next will not trust them
        for path, text in texts.items():
            write_atomically(self._folder / path, text)
        self._store.note_pages(page, digest)

    def remove(self, page: str) -> None:
        """Delete a student's pages."""
        if self._digests.pop(page, None) is not None:
            for path in page_paths(page):
                (self._folder / path).unlink(missing_ok=True)
            self._store.forget_pages(page)

    def keep_only(self, pages: Collection[str]) -> None:
        """Delete everyone else's pages. Their reports stay in the store, should they come back."""
        for page in self._digests.keys() - set(pages):
            self.remove(page)
