"""The small types that specs are made of, and the short forms in which they may be written."""

import ast
import re
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    PlainSerializer,
    PlainValidator,
    WithJsonSchema,
)

from grader.engine.demands.exits import ERROR
from grader.engine.demands.today import timestamp
from grader.spec.document import CURLY_QUOTES, Quoted

RANGE = re.compile(r"\s*(-?\d+(?:\.\d+)?)\s*\.\.\s*(-?\d+(?:\.\d+)?)\s*")
YAML_WORDS = {"true": True, "false": False, "null": None}


class Model(BaseModel):
    """The base of every spec model: immutable, and strict about unknown keys."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)


def short_form(expand: Callable[[Any], Any], accepts: Any = Any) -> BeforeValidator:
    """Return a validator that expands anything but a mapping into one, by calling `expand`.

    `accepts` is the type that the JSON Schema allows.
    """
    return BeforeValidator(
        lambda data: data if isinstance(data, dict) else expand(data),
        json_schema_input_type=accepts,
    )


def literal(data: Any) -> Any:
    """Return YAML data as Python values. Quoted text, and text that is no literal, stays text."""
    if isinstance(data, list):
        return [literal(item) for item in data]
    if isinstance(data, dict):
        if data and all(type(item) is str and not item for item in data.values()):
            return set(map(literal, data))  # YAML reads {1, 2} as keys without values
        return {literal(key): literal(item) for key, item in data.items()}
    if isinstance(data, Quoted):
        return str(data)
    try:
        return YAML_WORDS[data] if data in YAML_WORDS else ast.literal_eval(data)
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return data


def bounds(text: Any) -> tuple[Any, Any]:
    """Return the ends of a range such as `1..6`, both included. One number is a range of one."""
    match = RANGE.fullmatch(f"{text}..{text}") or RANGE.fullmatch(str(text))
    if not match:
        raise ValueError(f"{text!r} is not a range; write one as 1..10")
    low, high = (float(end) if "." in end else int(end) for end in match.groups())
    if low > high:
        raise ValueError(f"the range {text} is empty; put the smaller number first")
    return low, high


def _flatten(data: Any) -> Any:
    """Return nested lists as one list, so that a YAML alias can stand for several items."""
    if not isinstance(data, list):
        return [data]
    return [item for part in data for item in _flatten(part)]


def _fraction(text: Any) -> Fraction:
    try:
        number = Fraction(text)
    except (ValueError, TypeError, ZeroDivisionError):
        raise ValueError(f"{text!r} is not a number such as 5, 2.5 or 1/6") from None
    if number < 0:
        raise ValueError("this cannot be negative")
    return number


def _python(mode: str) -> AfterValidator:
    def check(code: str) -> str:
        try:
            compile(code.strip(), "<spec>", mode)
        except SyntaxError as error:
            curly = any(quote in error.msg for quote in CURLY_QUOTES)
            cause = "it needs straight quotes, not curly ones" if curly else error.msg
            raise ValueError(
                f"`{error.text or code}` is not valid Python: {cause}".replace("\n", "")
            ) from None
        return code.strip()

    return AfterValidator(check)


def _pattern(text: str) -> str:
    try:
        re.compile(text)
    except re.error as error:
        raise ValueError(f"this is not a valid pattern: {error}") from None
    return text


def _python_file(name: str) -> str:
    if not name.endswith(".py"):
        raise ValueError(f"{name!r} is not a Python file; write it as name.py")
    return name


def _file_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w .-]*(/\w[\w .-]*)*", name):
        raise ValueError(f"{name!r} must be a plain file name, with no `..` and no drive")
    return name


def _exception(name: str) -> str:
    if not name.isidentifier():
        raise ValueError(f"{name!r} must be just the name of an exception, such as ValueError")
    return name


def _exit_status(text: Any) -> int | str:
    if text == ERROR:
        return ERROR
    if not re.fullmatch(r"-?\d{1,3}", str(text)) or abs(int(text)) > 255:
        raise ValueError(f"{text!r} is no exit status; write a number from 0 to 255, or {ERROR}")
    return int(text) % 256  # as the shell sees sys.exit(-1)


def _date(text: str) -> str:
    with suppress(ValueError):
        # Not every system's clock reaches further.
        if re.fullmatch(r"\d{4}-\d\d-\d\d([ T][\d:]{5,8})?", text) and "1971" < text < "3000":
            timestamp(text)
            return text
    forms = "2024-02-29 or 2024-02-29 18:30"
    raise ValueError(f"{text!r} is not a date in the years 1971 to 2999; write one as {forms}")


def _function_in_file(text: str) -> str:
    if not re.fullmatch(r"\w+\.py:\w+", text):
        raise ValueError(f"{text!r} must name a function beside the spec, as in file.py:function")
    return text


# An editor's YAML parser reads `name: 21` as a number, so the schema takes any scalar for text.
Scalar = str | float | bool | None
Text = Annotated[str, WithJsonSchema({"type": ["string", "number", "boolean"]})]
Words = Annotated[list[str], BeforeValidator(_flatten, json_schema_input_type=Scalar | list[Any])]
Exact = Annotated[
    Fraction, PlainValidator(_fraction, json_schema_input_type=float | str), PlainSerializer(str)
]
Code = Annotated[Text, _python("exec")]
Expression = Annotated[Text, _python("eval")]
Pattern = Annotated[Text, AfterValidator(_pattern)]
FileName = Annotated[str, AfterValidator(_file_name)]
ONE_OR_MORE = BeforeValidator(_flatten, json_schema_input_type=str | list[str])
PythonFile = Annotated[FileName, AfterValidator(_python_file)]
FileNames = Annotated[list[FileName], ONE_OR_MORE]
ExceptionName = Annotated[str, AfterValidator(_exception)]
ExitStatus = Annotated[
    int | str, PlainValidator(_exit_status, json_schema_input_type=int | Literal["error"])
]
Date = Annotated[str, AfterValidator(_date)]
FunctionInFile = Annotated[str, AfterValidator(_function_in_file)]
Range = Annotated[tuple[Any, Any], PlainValidator(bounds, json_schema_input_type=str | float)]
