"""Frozen dataclasses that are cheap to define.

Importing `dataclasses`, and having it compile six methods for each class, would be nearly half of
the time that a check takes. `@record` gives them all the same six, and the engine takes `field`
and `replace` from here. To `dataclasses` itself, a record is a dataclass like any other.
"""

from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, TypeVar, get_origin

__all__ = ["field", "record", "replace"]
Class = TypeVar("Class", bound=type)


class _Field:
    """A field whose default is made anew for each record."""

    def __init__(self, *, default_factory: Any) -> None:
        self.make = default_factory


def _record(cls: Any) -> Any:
    own = {n: kind for n, kind in cls.__annotations__.items() if get_origin(kind) is not ClassVar}
    cls.__field_types__ = getattr(cls, "__field_types__", {}) | own
    names = tuple(cls.__field_types__)
    known = frozenset(names)
    given = {name: getattr(cls, name) for name in names if hasattr(cls, name)}
    defaults = {name: value for name, value in given.items() if type(value) is not _Field}
    factories = {name: value.make for name, value in given.items() if type(value) is _Field}
    usage = f"{cls.__name__} takes {', '.join(names)}, once each"

    def initialise(self: object, /, *positional: object, **named: object) -> None:
        values = vars(self)
        values.update(defaults)
        if positional:
            by_place = dict(zip(names, positional, strict=False))
            if len(positional) > len(names) or not named.keys().isdisjoint(by_place):
                raise TypeError(usage)
            values.update(by_place)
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
    cls.__match_args__ = names  # type: ignore[misc]
    cls.__hash__ = lambda self: hash(contents(self))
    cls.__setattr__ = cls.__delattr__ = _refuse
    if "__repr__" not in vars(cls):
        cls.__repr__ = describe
    for name in ("__dataclass_fields__", "__dataclass_params__"):
        setattr(cls, name, _AsDataclass(cls, name, given))
    return cls


class _AsDataclass:
    """An attribute by which `dataclasses` knows its own. It is made when it is first asked for."""

    def __init__(self, cls: Any, name: str, given: dict[str, Any]) -> None:
        self._cls, self._name, self._given = cls, name, given

    def __get__(self, instance: object, owner: type) -> object:
        import dataclasses

        body = {
            name: dataclasses.field(default_factory=value.make) if type(value) is _Field else value
            for name, value in self._given.items()
        }
        twin = type(self._cls.__name__, (), body | {"__annotations__": self._cls.__field_types__})
        made = getattr(dataclasses.dataclass(twin, init=False, repr=False, eq=False), self._name)
        setattr(self._cls, self._name, made)
        return made


def _replace(original: Any, /, **changes: object) -> Any:
    copy = object.__new__(type(original))
    vars(copy).update(vars(original), **changes)
    if len(vars(copy)) > len(vars(original)):
        raise TypeError(f"{type(original).__name__} has no {changes.keys() - vars(original)}")
    return copy


def _refuse(self: object, name: str, *value: object) -> NoReturn:
    from dataclasses import FrozenInstanceError

    raise FrozenInstanceError(f"cannot change {name!r}")


if TYPE_CHECKING:
    from dataclasses import field, replace

    from typing_extensions import dataclass_transform

    @dataclass_transform(frozen_default=True, field_specifiers=(field,))
    def record(cls: Class) -> Class: ...
else:
    field, record, replace = _Field, _record, _replace
