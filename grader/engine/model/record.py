"""Frozen dataclasses that are cheap to define.

`@dataclass(frozen=True)` compiles six methods for each class, which for the engine's records would
be a third of the time that a check takes. `@record` gives them all the same six instead.
"""

from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

Class = TypeVar("Class", bound=type)


def _record(cls: Any) -> Any:
    cls.__doc__ = cls.__doc__ or cls.__name__  # or dataclass works one out, slowly
    declared = fields(dataclass(cls, init=False, repr=False, eq=False))
    names = tuple(each.name for each in declared)
    known = frozenset(names)
    defaults = {each.name: each.default for each in declared if each.default is not MISSING}
    factories = {f.name: f.default_factory for f in declared if f.default_factory is not MISSING}
    usage = f"{cls.__name__} takes {', '.join(names)}, once each"

    def initialise(self: object, /, *positional: object, **named: object) -> None:
        values = vars(self)
        values.update(defaults)
        if positional:
            values.update(zip(names, positional, strict=False))
            if len(positional) > len(names) or not named.keys().isdisjoint(
                names[: len(positional)]
            ):
                raise TypeError(usage)
        values.update(named)
        for name, make in factories.items():
            if name not in values:
                values[name] = make()
        if values.keys() != known:
            raise TypeError(usage)

    def contents(self: object) -> tuple[object, ...]:
        return tuple(map(vars(self).__getitem__, names))

    def equals(self: object, other: object) -> bool:
        return vars(self) == vars(other) if type(other) is type(self) else NotImplemented

    def describe(self: object) -> str:
        return f"{cls.__name__}({', '.join(f'{name}={vars(self)[name]!r}' for name in names)})"

    cls.__init__, cls.__eq__ = initialise, equals
    cls.__hash__ = lambda self: hash(contents(self))
    cls.__setattr__ = cls.__delattr__ = _refuse
    if "__repr__" not in vars(cls):
        cls.__repr__ = describe
    return cls


def _refuse(self: object, name: str, *value: object) -> NoReturn:
    raise FrozenInstanceError(f"cannot change {name!r}")


if TYPE_CHECKING:
    from typing_extensions import dataclass_transform

    @dataclass_transform(frozen_default=True, field_specifiers=(field,))
    def record(cls: Class) -> Class: ...
else:
    record = _record
