"""What a batch remembers between runs, in one SQLite file in the output folder.

Every write is its own transaction, so a run that is killed loses only the work in progress.
"""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from grader.batch.run.scorecard import Scorecard
from grader.engine.errors import GraderError
from grader.engine.model.plain import from_plain, to_plain
from grader.engine.model.report import Report

STORE_NAME = ".fairgrade.sqlite"
STORE_FORMAT = 1

_SCHEMA = f"""
BEGIN;
CREATE TABLE results (student TEXT PRIMARY KEY, fingerprint TEXT, outcome TEXT, report BLOB);
CREATE TABLE pages (name TEXT PRIMARY KEY, digest TEXT);
CREATE TABLE last_run (id INTEGER PRIMARY KEY, record TEXT);
PRAGMA user_version = {STORE_FORMAT};
COMMIT;
"""


@dataclass(frozen=True)
class LastRun:
    """The last run that finished."""

    assignment: str = ""
    overrides: str = ""
    grades: dict[str, str] = field(default_factory=dict)  # a score or a status, by student
    automatic: dict[str, float] = field(default_factory=dict)  # before overrides


class Store:
    """The stored results of one output folder."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._execute = database.execute

    def scorecard(self, student: str, fingerprint: str) -> Scorecard | None:
        """Return the student's stored scorecard, if it was made from this fingerprint."""
        query = "SELECT outcome FROM results WHERE student = ? AND fingerprint = ?"
        row = self._execute(query, (student, fingerprint)).fetchone()
        return from_plain(Scorecard, json.loads(row[0])) if row else None

    def report(self, student: str) -> Report:
        """Return the student's stored report."""
        row = self._execute("SELECT report FROM results WHERE student = ?", (student,)).fetchone()
        return from_plain(Report, json.loads(zlib.decompress(row[0])))

    def save(self, student: str, fingerprint: str, scorecard: Scorecard, report_json: str) -> None:
        """Store a result in place of the student's last one."""
        packed = zlib.compress(report_json.encode(), 1)
        values = (student, fingerprint, json.dumps(to_plain(scorecard)), packed)
        self._execute("REPLACE INTO results VALUES (?, ?, ?, ?)", values)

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
        row = self._execute("SELECT record FROM last_run").fetchone()
        return from_plain(LastRun, json.loads(row[0])) if row else LastRun()

    def finish(self, run: LastRun) -> None:
        """Record that a run has finished."""
        self._execute("REPLACE INTO last_run VALUES (1, ?)", (json.dumps(to_plain(run)),))


@contextmanager
def open_store(folder: Path) -> Iterator[Store]:
    """Open or create the folder's store, and keep other batches out until it is closed."""
    path = folder / STORE_NAME
    try:
        with closing(sqlite3.connect(path, timeout=1, isolation_level=None)) as database:
            # The lock keeps a second batch out, and lets the log work on a network drive.
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = NORMAL")
            [version] = database.execute("PRAGMA user_version").fetchone()
            if version > STORE_FORMAT:
                raise GraderError(f"{folder} was written by a newer release of the grader")
            if not version:
                database.executescript(_SCHEMA)
            yield Store(database)
    except sqlite3.OperationalError as error:
        if "locked" in str(error):
            raise GraderError(f"another batch is writing to {folder}") from None
        raise GraderError(f"cannot use {path}: {error}") from None
    except sqlite3.DatabaseError as error:
        raise GraderError(f"{path} is damaged ({error}); grade into a new folder") from None
