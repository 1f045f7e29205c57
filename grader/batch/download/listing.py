"""Lists a download, be it a folder or a zip file."""

import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from grader.engine.errors import GraderError
from grader.engine.intake.entries import Entry, walk
from grader.intake.archives import file_name, zip_entries


@contextmanager
def open_download(source: Path, output: Path) -> Iterator[list[Entry]]:
    """List a folder or a zip. The `output` folder is passed over, should it lie inside."""
    if source.is_dir():
        yield _folder_entries(source.resolve(), output.resolve())
        return
    try:
        archive = zipfile.ZipFile(source)
    except (zipfile.BadZipFile, NotImplementedError, OverflowError, ValueError):
        raise GraderError(
            f"{source} is neither a folder nor a whole zip file. If it is another kind of "
            "archive, unpack it first; if it was cut short, download it again"
        ) from None
    with archive:
        yield zip_entries(archive)


def _folder_entries(source: Path, output: Path) -> list[Entry]:
    own = f"{output.relative_to(source).as_posix()}/" if output.is_relative_to(source) else "/"
    entries = [
        # A tool that unzipped it may have kept the archive's old encoding in the names.
        replace(entry, path="/".join(map(_readable, entry.path.split("/"))))
        for entry in walk(source, shared=True)
        if not f"{entry.path}/".startswith(own)
    ]
    return sorted(entries, key=lambda entry: entry.path)


def _readable(name: str) -> str:
    return file_name(os.fsencode(name), "cp1252")
