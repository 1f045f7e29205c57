"""Prints to whatever standard output is: a terminal, a pipe, IDLE or an old Windows console."""

import os
import sys

from grader.engine.model.report import Report
from grader.engine.text.report import report_text


def show_report(report: Report) -> None:
    """Print the report, in colour if standard output can show it."""
    write_out(report_text(report, colour=_shows_colour()))


def write_out(text: str) -> None:
    """Print the text, with no added newline. What cannot be encoded is written as escapes."""
    stream = sys.stdout
    if stream is None:  # pythonw has no console
        return
    encoding = getattr(stream, "encoding", None) or "utf-8"
    try:
        stream.write(text.encode(encoding, "backslashreplace").decode(encoding))
        stream.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again on exit.
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())


def _shows_colour() -> bool:
    stream = sys.stdout
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    if type(stream).__module__.startswith("idlelib"):  # it claims to be a terminal
        return False
    return hasattr(stream, "isatty") and stream.isatty() and _enable_escapes()


if sys.platform == "win32":

    def _enable_escapes() -> bool:
        """Ask a Windows console to obey escapes, and say whether it will. An old one refuses."""
        import ctypes
        import msvcrt

        virtual_terminal_processing = 0x0004
        try:
            console = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
        except (OSError, ValueError, AttributeError):
            return False
        kernel, mode = ctypes.WinDLL("kernel32"), ctypes.c_ulong()
        return bool(
            kernel.GetConsoleMode(console, ctypes.byref(mode))
            and kernel.SetConsoleMode(console, mode.value | virtual_terminal_processing)
        )

else:

    def _enable_escapes() -> bool:
        return True
