"""The Linux calls that Python does not wrap."""

import ctypes
import os

_LIBRARY = ctypes.CDLL(None, use_errno=True)
# Looked up once here, not once in every fork.
_FUNCTIONS = {
    name: getattr(_LIBRARY, name) for name in ("capset", "mount", "prctl", "syscall", "unshare")
}


def call(name: str, *arguments: int | bytes | None) -> int:
    """Call a function of the C library and return its result. Raises OSError if it fails."""
    words = [ctypes.c_long(word) if isinstance(word, int) else word for word in arguments]
    result: int = _FUNCTIONS[name](*words)
    if result < 0:
        number = ctypes.get_errno()
        raise OSError(number, f"{name}: {os.strerror(number)}")
    return result


def address(data: bytes) -> int:
    """Return where the bytes are in memory, valid for as long as the caller holds `data`."""
    return ctypes.c_void_p.from_buffer(ctypes.c_char_p(data)).value or 0
