"""Measures and removes a folder that student code has filled as it liked."""

import os
import stat

from grader.engine.sandbox import limits


def is_overfull(folder: str) -> bool:
    """Whether the folder holds more files or bytes than a guest may write."""
    files = size = 0
    unseen = [folder]
    while unseen:
        try:
            with os.scandir(unseen.pop()) as entries:
                for entry in entries:
                    status = os.lstat(entry.path)  # Windows lists stale sizes for open files
                    files += 1
                    size += status.st_size
                    if files > limits.SCRATCH_FILES or size > limits.SCRATCH_BYTES:
                        return True
                    if stat.S_ISDIR(status.st_mode):
                        unseen.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:  # a locked or too deep folder could hide any amount
            if os.name != "nt":  # where this means a file that is being deleted
                return True
    return False


def remove(folder: str) -> bool:
    """Remove the folder and return whether it is gone.

    Unlike `shutil.rmtree`, this copes with any depth and with locked folders.
    """
    try:
        while names := os.listdir(folder):
            for name in names:
                _remove_or_hoist(os.path.join(folder, name), folder)
        os.rmdir(folder)
    except OSError:
        return not os.path.lexists(folder)
    return True


def _remove_or_hoist(path: str, top: str) -> None:
    """Remove `path`. Its subfolders move into `top` first, so that no path gets long."""
    if not _unlinked(path):
        for name in os.listdir(path):
            if not _unlinked(inner := os.path.join(path, name)):
                os.rename(inner, os.path.join(top, os.urandom(8).hex()))
        os.rmdir(path)


def _unlinked(path: str) -> bool:
    """Remove a file or a link. Unlock a folder, and return False."""
    status = os.lstat(path)
    is_link = stat.S_ISLNK(status.st_mode) or bool(getattr(status, "st_reparse_tag", False))
    is_folder = stat.S_ISDIR(status.st_mode) and not is_link
    if is_folder or (os.name == "nt" and not is_link):
        os.chmod(path, 0o700)
    if not is_folder:
        os.unlink(path)
    return not is_folder
