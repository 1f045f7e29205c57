"""What a notebook's code may count on without importing it, and stand-ins for Jupyter and Colab."""

import builtins
import sys
from types import ModuleType
from typing import Any

# Importing the real ones takes a second where they are installed at all, and they need a browser.
STAND_INS = ("IPython", "IPython.display", "IPython.core", "IPython.core.display", "google.colab")


def install() -> None:
    """Make `display` print, and let the rest of what talks to Jupyter do nothing."""
    vars(builtins).update(display=_display, get_ipython=_Inert)
    for name in STAND_INS:
        module = sys.modules[name] = ModuleType(name)
        vars(module).update(__getattr__=_inert, __path__=[], __all__=["display"], display=_display)
    vars(sys.modules["IPython"])["version_info"] = (9, 0, 0, "")  # matplotlib asks
    for name in STAND_INS[1:-1]:
        package, _, last = name.rpartition(".")
        setattr(sys.modules[package], last, sys.modules[name])


def end_cell() -> None:
    """Close pyplot's figures, so that the next cell starts a new one."""
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


def _display(*values: object, **options: object) -> None:
    for value in values:
        print(repr(value))


class _Inert:
    """Takes any call, and reads as the text that it was given, as in Markdown("Total: 3")."""

    def __init__(self, *given: object, **options: object) -> None:
        self._text = given[0] if given and isinstance(given[0], str) else ""

    def __call__(self, *given: object, **options: object) -> "_Inert":
        return _Inert(*given)

    def __getattr__(self, name: str) -> Any:
        return _inert(name)

    def __bool__(self) -> bool:
        return False  # so a library that looks for a running shell finds none

    def __repr__(self) -> str:
        return self._text


def _inert(name: str) -> _Inert:
    if name.startswith("_"):
        raise AttributeError(name)
    return _Inert()
