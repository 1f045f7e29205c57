"""Frozen dataclasses to and from JSON-ready data.

Reading checks every field against its annotation, so it also vets what student processes send.
"""

from collections.abc import Callable
from functools import cache
from types import UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

Record = TypeVar("Record")
Plain = Any  # what JSON can hold
Reader = Callable[[Any], Any]


class ShapeError(ValueError):
    """The data does not have the shape of the record."""


def to_plain(value: Any) -> Plain:
    """Turn records into dictionaries and tuples into lists, all the way down."""
    if isinstance(value, tuple | list):
        return [to_plain(item) for item in value]
    if isinstance(value, dict):
        return {name: to_plain(item) for name, item in value.items()}
    if (fields := _field_types(value.__class__)) is not None:
        return {name: to_plain(getattr(value, name)) for name in fields}
    return value


def from_plain(kind: type[Record], data: Any) -> Record:
    """Read a record, or a tuple or dictionary of them. Raises `ShapeError`.

    Unknown fields are skipped and absent ones take their default, so formats can grow.
    """
    result: Record = _reader(kind)(data)  # type: ignore[arg-type]
    return result


@cache
def _field_types(kind: Any) -> dict[str, Any] | None:
    """Return the annotation of each field, if this is a record or a dataclass."""
    if hasattr(kind, "__field_types__"):
        return dict(kind.__field_types__)
    if hasattr(kind, "__dataclass_fields__"):
        return {name: each.type for name, each in kind.__dataclass_fields__.items()}
    return None


@cache
def _reader(kind: Any) -> Reader:
    origin, arguments = get_origin(kind), get_args(kind)
    if kind is Any:
        return lambda data: data
    if (fields := _field_types(kind)) is not None:
        return _record_reader(kind, fields)
    if origin in (Union, UnionType):  # only `X | None`
        present = _reader(arguments[0])
        return lambda data: None if data is None else present(data)
    if origin is Literal:
        return lambda data: data if data in arguments else _refuse(kind, data)
    if origin is tuple:  # only `tuple[X, ...]`
        item = _reader(arguments[0])
        return lambda data: tuple(map(item, data)) if type(data) is list else _refuse(kind, data)
    if origin is dict:
        item = _reader(arguments[1])
        return lambda data: (
            {name: item(value) for name, value in data.items()}
            if type(data) is dict
            else _refuse(kind, data)
        )
    accepted = (int, float) if kind is float else (kind,)
    return lambda data: data if type(data) in accepted else _refuse(kind, data)


def _record_reader(kind: Any, types: dict[str, Any]) -> Reader:
    readers = {name: _reader(annotation) for name, annotation in types.items()}

    def read(data: Any) -> Any:
        if type(data) is not dict:
            _refuse(kind, data)
        fields = {name: readers[name](value) for name, value in data.items() if name in readers}
        try:
            return kind(**fields)
        except TypeError as error:
            raise ShapeError(str(error)) from None

    return read


def _refuse(kind: Any, data: Any) -> Any:
    raise ShapeError(f"expected {getattr(kind, '__name__', kind)}, found {type(data).__name__}")
