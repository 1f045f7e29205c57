"""What a batch remembers between runs, in one SQLite file in the output folder.

Every write is its own transaction, so a run that is killed loses only the work in progress.
Every record has a checksum, and one that is damaged reads as if it were not there.
"""

import hashlib
import json
import os
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from grader.batch.download.handin import STORE_NAME
from grader.batch.gradebook.basis import basis_of
from grader.batch.gradebook.final import FinalGrade
from grader.batch.run.last_run import LastRun, read_last_run, write_last_run
from grader.batch.run.scorecard import Scorecard
from grader.batch.run.work import Manifest, Work
from grader.engine.errors import GraderError
from grader.engine.intake.submission import Submission
from grader.engine.model.plain import from_plain, to_plain
from grader.engine.model.report import Report

STORE_FORMAT = 2
Record = TypeVar("Record")

# Format 1 has the first three tables, with its JSON as plain text.
_TABLES = {
    "results": "student TEXT PRIMARY KEY, fingerprint TEXT, outcome TEXT, report BLOB",
    "pages": "name TEXT PRIMARY KEY, digest TEXT",
    "last_run": "id INTEGER PRIMARY KEY, record TEXT",
    "files": "digest TEXT PRIMARY KEY, data BLOB",
    "work": "student TEXT PRIMARY KEY, record BLOB",
    "grades": "place INTEGER PRIMARY KEY, record BLOB",
}
# How SQLite's messages start when the fault is not in the file's contents.
_NOT_DAMAGE = ("database is locked", "disk I/O", "database or disk", "unable to", "attempt to")


class Store:
    """The stored work and results of one output folder."""

    def __init__(self, database: sqlite3.Connection, folder: Path, damaged: bool) -> None:
        self._execute = database.execute
        self._folder = folder
        self.damaged = damaged  # whether anything read so far was

    def scorecard(self, student: str, fingerprint: str) -> Scorecard | None:
        """Return the student's stored scorecard, if it was made from this fingerprint."""
        query = "SELECT outcome FROM results WHERE student = ? AND fingerprint = ?"
        return self._one(Scorecard, query, student, fingerprint)

    def last_scorecard(self, student: str) -> Scorecard | None:
        """Return the student's stored scorecard, whatever it was made from."""
        return self._one(Scorecard, "SELECT outcome FROM results WHERE student = ?", student)

    def report(self, student: str) -> Report | None:
        """Return the student's stored report."""
        return self._one(Report, "SELECT report FROM results WHERE student = ?", student)

    def any_report(self) -> Report | None:
        """Return one of the stored reports, which says what the assignment was."""
        return self._one(Report, "SELECT report FROM results LIMIT 1")

    def save(self, student: str, fingerprint: str, scorecard: Scorecard, report_json: str) -> None:
        """Store a result in place of the student's last one."""
        values = (student, fingerprint, _packed(scorecard), zlib.compress(report_json.encode(), 1))
        self._execute("REPLACE INTO results VALUES (?, ?, ?, ?)", values)

    def keep(self, submission: Submission) -> Manifest:
        """Store a submission's files, and return what is needed to get them back."""
        digests = {}
        for name, data in submission.files.items():
            digest = digests[name] = hashlib.sha256(data).hexdigest()
            if self._file(digest) is None:
                self._execute("REPLACE INTO files VALUES (?, ?)", (digest, data))
        return Manifest(digests, submission.notes, submission.chosen, submission.encodings)

    def files(self, manifest: Manifest) -> Submission | None:
        """Return the submission that a manifest stands for."""
        files = {}
        for name, digest in manifest.files.items():
            if (data := self._file(digest)) is None:
                self.damaged = True
                return None
            files[name] = data
        return Submission(files, manifest.notes, manifest.chosen, manifest.encodings)

    def submission(self, student: str) -> Submission | None:
        """Return the student's files, as of the last run that finished."""
        work = self._one(Work, "SELECT record FROM work WHERE student = ?", student)
        return self.files(work.manifest) if work else None

    def work(self) -> dict[str, Work]:
        """Return what each student had handed in, as of the last run that finished."""
        return {work.person.id: work for work in self._all(Work, "SELECT record FROM work")}

    def grades(self) -> list[FinalGrade]:
        """Return everyone's grade from the last run that finished, in order."""
        return self._all(FinalGrade, "SELECT record FROM grades ORDER BY place")

    def pages(self) -> dict[str, str]:
        """Return, by the name of each student's pages, a digest of what they were made from."""
        return dict(self._execute("SELECT name, digest FROM pages"))

    def note_pages(self, name: str, digest: str) -> None:
        """Record what a student's pages were made from."""
        self._execute("REPLACE INTO pages VALUES (?, ?)", (name, digest))

    def forget_pages(self, name: str) -> None:
        """Record that a student's pages are gone."""
        self._execute("DELETE FROM pages WHERE name = ?", (name,))

    def last_run(self) -> LastRun:
        """Return the last run that finished; an empty one in a new folder."""
        rows = self._execute("SELECT record FROM last_run").fetchall()
        if rows and (run := self._read(LastRun, rows[0][0])):
            return run
        copy = read_last_run(self._folder)
        return copy if copy.assignment else LastRun(lost=copy.lost or self.damaged)

    def finish(self, run: LastRun, work: Sequence[Work], grades: Sequence[FinalGrade]) -> None:
        """Record a finished run, all at once, and drop the files that nobody's work has."""
        used = {digest for each in work for digest in each.manifest.files.values()}
        self._execute("BEGIN")
        self._execute("DELETE FROM work")
        self._execute("DELETE FROM grades")
        for each in work:
            self._execute("INSERT INTO work VALUES (?, ?)", (each.person.id, _packed(each)))
        for place, grade in enumerate(grades):
            self._execute("INSERT INTO grades VALUES (?, ?)", (place, _packed(grade)))
        for (digest,) in self._execute("SELECT digest FROM files").fetchall():
            if digest not in used:
                self._execute("DELETE FROM files WHERE digest = ?", (digest,))
        self._execute("REPLACE INTO last_run VALUES (1, ?)", (_packed(run),))
        self._execute("COMMIT")
        write_last_run(self._folder, run)

    def upgrade(self) -> None:
        """Bring a new store, or one of format 1, to this format."""
        self._execute("BEGIN")
        for table, columns in _TABLES.items():
            self._execute(f"CREATE TABLE IF NOT EXISTS {table} ({columns})")
        if run := self._one(LastRun, "SELECT record FROM last_run"):
            # Its overrides were made on these results, which the next run replaces.
            shown = {
                student: basis_of(None, self._read(Scorecard, stored))
                for student, stored in self._execute("SELECT student, outcome FROM results")
                if student in run.grades
            }
            upgraded = replace(run, shown=run.shown or shown)
            self._execute("REPLACE INTO last_run VALUES (1, ?)", (_packed(upgraded),))
        self._execute(f"PRAGMA user_version = {STORE_FORMAT}")
        self._execute("COMMIT")

    def _file(self, digest: str) -> bytes | None:
        row = self._execute("SELECT data FROM files WHERE digest = ?", (digest,)).fetchone()
        if row and isinstance(row[0], bytes) and hashlib.sha256(row[0]).hexdigest() == digest:
            return row[0]
        self.damaged |= row is not None
        return None

    def _one(self, kind: type[Record], query: str, *values: str) -> Record | None:
        row = self._execute(query, values).fetchone()
        return self._read(kind, row[0]) if row else None

    def _all(self, kind: type[Record], query: str) -> list[Record]:
        return [record for (row,) in self._execute(query) if (record := self._read(kind, row))]

    def _read(self, kind: type[Record], stored: Any) -> Record | None:
        try:
            text = stored if isinstance(stored, str) else zlib.decompress(stored)
            return from_plain(kind, json.loads(text))
        except (ValueError, TypeError, zlib.error):
            self.damaged = True
            return None


@contextmanager
def open_store(folder: Path) -> Iterator[Store]:
    """Open or create the folder's store, and keep other batches out until it is closed.

    A file that SQLite cannot use is set aside, and a new one takes its place.
    """
    path = folder / STORE_NAME
    try:
        database = _connect(path)
        damaged = database is None
        if damaged:
            os.replace(path, f"{path}.damaged")
            Path(f"{path}-wal").unlink(missing_ok=True)
        if (database := database or _connect(path)) is None:
            raise GraderError(f"cannot use {path}")
        with closing(database):
            store = Store(database, folder, damaged)
            if _version(database) < STORE_FORMAT:
                store.upgrade()
            yield store
    except sqlite3.DatabaseError as error:
        if "locked" in str(error):
            raise GraderError(f"another batch is writing to {folder}") from None
        raise GraderError(f"cannot use {path}: {error}") from None


def _connect(path: Path) -> sqlite3.Connection | None:
    """Open and lock the file. Return None if its structure is damaged."""
    database = sqlite3.connect(path, timeout=1, isolation_level=None)
    database.text_factory = lambda data: data.decode(errors="replace")
    is_sound = False
    try:
        # The lock keeps a second batch out, and lets the log work on a network drive.
        database.execute("PRAGMA locking_mode = EXCLUSIVE")
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = NORMAL")
        if _version(database) > STORE_FORMAT:
            raise GraderError(f"{path.parent} was written by a newer release of the grader")
        for table in list(_TABLES)[: (0, 3, len(_TABLES))[max(0, _version(database))]]:
            names = ", ".join(column.split()[0] for column in _TABLES[table].split(","))
            database.execute(f"SELECT {names} FROM {table} LIMIT 0")
        is_sound = database.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
    except (sqlite3.DatabaseError, UnicodeError) as error:
        if str(error).startswith(_NOT_DAMAGE):
            raise
    finally:
        if not is_sound:
            database.close()
    return database if is_sound else None


def _version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _packed(record: object) -> bytes:
    return zlib.compress(json.dumps(to_plain(record)).encode(), 1)
