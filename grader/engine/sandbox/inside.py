"""A guest's life on every platform: settle in, be confined, serve, exit."""

from __future__ import annotations

import _thread
import json
import os
import site
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

    Serve = Callable[[Callable[[], Any], Callable[[Any], None]], None]

OUT_OF_MEMORY = b"\xff\xff\xff\xfe"  # sent in place of a length
_KEPT_VARIABLES = ("SYSTEMROOT", "PATH", "PYTHONHASHSEED", "TZ")
_encode = json.JSONEncoder(separators=(",", ":")).encode
_decode = json.JSONDecoder().decode


def prepare(entry: str, libraries: list[str]) -> Serve:
    """Import `entry`, set the interpreter up for student code, and return `entry.serve`.

    This is the same for every guest, so a fork server does it once.
    """
    __import__(entry)
    sys.path.extend(libraries)
    sys.argv[:] = [""]
    sys.dont_write_bytecode = True
    if sys.platform == "linux":  # the default follows `ulimit -s`, which can pass the memory limit
        _thread.stack_size(8 * 2**20)
    site.setquit()  # students call exit() and quit(), which -S leaves out
    site.sethelper()
    site.setcopyright()
    for name in set(os.environ).difference(_KEPT_VARIABLES):
        del os.environ[name]
    # numpy's threads would each reserve a good part of the memory limit.
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", MPLBACKEND="Agg")
    serve: Serve = sys.modules[entry].serve
    return serve


def make_home(folder: str) -> None:
    """Make `folder` the home folder and the temporary folder."""
    names = ("USERPROFILE", "TEMP", "TMP") if os.name == "nt" else ("HOME", "TMPDIR")
    os.environ.update(dict.fromkeys(names, folder))


def silence_standard_streams() -> None:
    """Point standard input, output and error at the null device."""
    null = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(null, stream)
    os.close(null)


def live(serve: Serve, confine: Callable[[], None], incoming: int, outgoing: int) -> NoReturn:
    """Confine this process, report how that went, serve the grader's messages, and exit."""
    read, write, leave = os.read, os.write, os._exit  # student code may replace these

    def read_exactly(size: int) -> bytes:
        parts = []
        while size and (part := read(incoming, min(size, 2**16))):
            parts.append(part)
            size -= len(part)
        return b"" if size else b"".join(parts)

    def receive() -> Any:
        data = read_exactly(int.from_bytes(read_exactly(4), "big"))
        return _decode(data.decode()) if data else None

    def send(message: Any) -> None:
        data = _encode(message).encode()
        rest = memoryview(len(data).to_bytes(4, "big") + data)
        while rest:
            rest = rest[write(outgoing, rest) :]

    try:
        try:
            confine()
        except OSError as error:
            send(str(error))
        else:
            write(outgoing, b'\0\0\0\2""')  # no trouble to report
            serve(receive, send)
    except MemoryError:
        write(outgoing, OUT_OF_MEMORY)
    finally:
        leave(0)
