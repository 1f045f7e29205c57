"""Where a case's own code keeps its names."""

import builtins
from collections.abc import Collection
from typing import Any


class CaseScope(dict[str, Any]):
    """Shows the student's module as it is at each moment, but keeps the case's names out of it."""

    shared: Collection[str] = ()  # names that the case does set in the module

    def __init__(self, module: dict[str, Any]) -> None:
        # The body of a class skips __missing__ in its globals, but not in its builtins.
        super().__init__(__builtins__=self, __import__=builtins.__import__)
        self.module = module

    def __missing__(self, name: str) -> Any:
        return self.module[name] if name in self.module else vars(builtins)[name]

    def __contains__(self, name: object) -> bool:
        return super().__contains__(name) or name in self.module

    def __setitem__(self, name: str, value: Any) -> None:
        if name in self.shared:
            self.module[name] = value
        else:
            super().__setitem__(name, value)
