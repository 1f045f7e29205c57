"""Builds downloads for the tests, and reads them as the batch does."""

import io
import json
import tarfile
import zipfile

from grader.batch.download.collect import collect
from grader.batch.download.expected import Expected
from grader.batch.download.layouts import sort_download
from grader.batch.download.listing import open_download
from grader.engine.model.key import Key

WANTED = ("sums.py", "extra.py")
KEY = Key("lab8", "Sums", 0, WANTED, ())


def zipped(files):
    """Names may be `ZipInfo` objects, and contents text or bytes."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(files, compression=""):
    """Names may be `TarInfo` objects."""
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=f"w:{compression}") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name) if isinstance(name, str) else name
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    return data.getvalue()


def notebook(code):
    cells = [{"cell_type": "markdown", "source": ["# Sums"]}]
    cells += [{"cell_type": "code", "source": part, "outputs": []} for part in code.split("\n\n")]
    return json.dumps({"cells": cells, "nbformat": 4})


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


def read_class(source, **known):
    """The download, and by student either what was collected or the reason why nothing was."""
    with open_download(source, source / "out") as entries:
        download = sort_download(entries, Expected(WANTED, (KEY.id, KEY.title), **known))
        collected = {handin.person.id: collect(handin, KEY) for handin in download.handins}
    return download, {student: each.problem or each for student, each in collected.items()}
