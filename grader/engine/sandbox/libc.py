"""The Linux calls that Python does not wrap."""

import ctypes
import os

_LIBRARY = ctypes.CDLL(None, use_errno=True)
# Looked up once here, not once in every fork.
_FUNCTIONS = {
    name: getattr(_LIBRARY, name) for name in ("capset", "mount", "prctl", "syscall", "unshare")
}


def call(name: str, *arguments: int | bytes | None) -> int:
    words = [ctypes.c_long(word) if isinstance(word, int) else word for word in arguments]
    result: int = _FUNCTIONS[name](*words)
    if result < 0:
        number = ctypes.get_errno()
        raise OSError(number, f"{name}: {os.strerror(number)}")
    return result


def address(data: bytes) -> int:
    """Valid for as long as the caller holds on to `data`."""
    return ctypes.c_void_p.from_buffer(ctypes.c_char_p(data)).value or 0
