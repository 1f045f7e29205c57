"""Imports an assignment's packages ahead of student code, so that they cost it nothing."""

import os
import sys


def load(modules: list[str]) -> None:
    """Import each module that can be imported. A guest is asked later about the others."""
    # Looking through the system's fonts takes seconds, and a guest could not read them anyway.
    os.environ["MPL_IGNORE_SYSTEM_FONTS"] = "1"
    sys.dont_write_bytecode = False  # some installers leave compiling to the first import
    for module in modules:
        try:
            __import__(module)
        except Exception:
            continue
    sys.dont_write_bytecode = True
    # NumPy imports it, and this copy holds on to the true `random`. A student's must be rigged.
    sys.modules.pop("secrets", None)


def address_space() -> int:
    """Return the bytes that count against this Linux process's limit on memory."""
    try:
        with open("/proc/self/statm", "rb") as file:
            return int(file.read().split()[0]) * os.sysconf("SC_PAGE_SIZE")
    except OSError:
        return 0
