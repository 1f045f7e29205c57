"""The first code in a clean interpreter: makes the modules that were sent importable."""

import gc
import marshal
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import ModuleType


class SentModules:
    """A finder and loader for marshalled code, and for empty packages around it."""

    def __init__(self, codes: dict[str, bytes]) -> None:
        self._codes = codes
        self._packages = {
            name.rsplit(".", up + 1)[0] for name in codes for up in range(name.count("."))
        }

    def find_spec(self, name: str, *_: object) -> "ModuleSpec | None":
        """Return a spec for a sent module or a package around one, else None."""
        is_package = name in self._packages
        if not is_package and name not in self._codes:
            return None
        spec_type = type(sys.__spec__)  # importing importlib for it would slow the boot
        spec: ModuleSpec = spec_type(name, self, is_package=is_package)  # type: ignore[arg-type]
        return spec

    def create_module(self, spec: "ModuleSpec") -> None:
        """Leave it to Python to make the module."""
        return

    def exec_module(self, module: "ModuleType") -> None:
        """Run the module's code, if it has any."""
        if module.__name__ in self._codes:
            exec(marshal.loads(self._codes[module.__name__]), vars(module))


def main(codes: dict[str, bytes], first: str, settings: dict[str, object]) -> None:
    """Make `codes` importable, then call `main(**settings)` in the module named `first`."""
    gc.disable()  # importing makes no garbage
    sys.path[:] = [path for path in sys.path if path]
    sys.meta_path.insert(0, SentModules(codes))
    __import__(first)
    gc.enable()
    sys.modules[first].main(**settings)
