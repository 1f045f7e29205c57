"""Which paths a guest may read: Python and its libraries, less what is private inside them."""

import os
import sys

_SHARED_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib")
_SYSTEM_DATA = ("/etc/ld.so.cache", "/etc/localtime", "/usr/share/zoneinfo", "/dev/urandom")


def survey(libraries: list[str], private: list[str]) -> tuple[set[str], set[str]]:
    """Return the readable roots and the private paths, both with links resolved.

    The nearer one decides, so a virtual environment inside a private course folder is readable.
    """
    shared = [] if os.name == "nt" else [*_SHARED_LIBRARIES, os.path.join(sys.base_prefix, "lib")]
    data = () if os.name == "nt" else _SYSTEM_DATA
    # On Windows the folder of python.exe is on the path too, and may hold anything.
    standard = [path for path in sys.path if path != os.path.dirname(sys.executable)]
    roots = _existing([*standard, *libraries, *shared, *data])
    package_folders = [*libraries, *(os.path.join(path, "site-packages") for path in standard)]
    for folder in _existing(shared):
        package_folders += _package_folders(folder)
    other_copies = _existing([os.path.join(folder, "grader") for folder in package_folders])
    hidden = other_copies | {os.path.realpath(path) for path in private}
    return roots - hidden, hidden


def is_within(path: str, folder: str) -> bool:
    """Whether `path` is `folder` or lies inside it. Both must be normalised."""
    return path == folder or path.startswith(folder.rstrip(os.sep) + os.sep)


def around(root: str, private: set[str]) -> list[str]:
    """Return the fewest paths that cover all of `root` but its private parts."""
    if root in private:
        return []
    inner = {path for path in private if is_within(path, root)}
    if not inner:
        return [root]
    with os.scandir(root) as entries:
        children = [entry.path for entry in entries if not entry.is_symlink()]
    return [path for child in children for path in around(child, inner)]


def _existing(paths: list[str]) -> set[str]:
    return {os.path.realpath(path) for path in paths if os.path.exists(path)}


def _package_folders(shared: str) -> list[str]:
    """Return the package folders of every Python under `shared`."""
    # Any of them may have a copy of the grader, with its reference solution.
    pythons = [name for name in os.listdir(shared) if name.startswith("python")]
    kinds = ("site-packages", "dist-packages")
    return [os.path.join(shared, python, kind) for python in pythons for kind in kinds]
