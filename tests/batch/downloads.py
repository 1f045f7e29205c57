"""Builds downloads for the tests, and reads them as the batch does."""

import io
import zipfile

from grader.batch.download.collect import collect
from grader.batch.download.entries import open_source
from grader.batch.download.layouts import sort_download
from grader.engine.errors import GraderError

WANTED = ("sums.py", "extra.py")


def zipped(files):
    """Names may be `ZipInfo` objects, and contents text or bytes."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def write_zip(path, files):
    path.write_bytes(zipped(files))
    return path


def write_folder(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if name.endswith("/"):
            path.mkdir()
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def read_class(source):
    """The download, and by student either what was collected or the reason why nothing was."""
    with open_source(source, source / "out") as entries:
        download = sort_download(entries, WANTED)
        collected = {}
        for handin in download.handins:
            try:
                collected[handin.person.id] = collect(handin, WANTED)
            except GraderError as error:
                collected[handin.person.id] = str(error)
    return download, collected
