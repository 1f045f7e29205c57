"""The zip that Gradescope builds an autograder from."""

import io
import json
import shlex
import stat
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from grader.distribute.autograder import KEY_FILE
from grader.distribute.bundle import BUNDLE_FILE, TEMPLATES, bundle
from grader.engine.model.key import Key
from grader.engine.model.plain import to_plain
from grader.render.gradescope import failure_gradescope

CARRIED = ("grader.distribute.autograder", "grader.render.gradescope")
UNIX = 3  # without this, a zip made on Windows would lose its modes


def autograder_zip(key: Key) -> bytes:
    """Return the zip. It holds the whole key, with hidden checks and the reference's code."""
    failure = failure_gradescope("The grader did not start.").strip()
    files = {
        "setup.sh": (0o755, _script("setup.sh") + _installation(key)),
        "run_autograder": (0o755, _script("run_autograder.in").replace("@FAILURE@", failure)),
        BUNDLE_FILE: (0o644, bundle(CARRIED).text),
        KEY_FILE: (0o600, json.dumps(to_plain(key), separators=(",", ":"))),
    }
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        for name, (mode, text) in files.items():
            entry = ZipInfo(name)
            entry.create_system = UNIX
            entry.external_attr = (stat.S_IFREG | mode) << 16
            archive.writestr(entry, text, ZIP_DEFLATED)
    return data.getvalue()


def _installation(key: Key) -> str:
    """Return the lines that install the assignment's packages, if it has any."""
    names = shlex.join(package.requirement for package in key.packages)
    return _script("packages.sh.in").replace("@PACKAGES@", names) if names else ""


def _script(name: str) -> str:
    """Return a template's text, with Unix line ends however it was checked out."""
    return (TEMPLATES / name).read_text(encoding="utf-8")
