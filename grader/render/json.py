"""The report as one JSON object."""

import json
from typing import Any

from grader.engine.model.plain import to_plain
from grader.engine.model.report import Report


def report_json(report: Report, **more: object) -> str:
    """Return the report as ASCII JSON that ends in a newline, with `more` as extra fields.

    `from_plain(Report, json.loads(...))` reads it back.
    """
    data = {"format": report.format, **more, **to_plain(report)}
    for plain, exercise in zip(data["exercises"], report.exercises, strict=True):
        checks = plain.pop("checks")
        plain.update(status=exercise.status, checks=checks)
    return json.dumps(_portable(data), indent=2, allow_nan=False) + "\n"


def _portable(value: Any) -> Any:
    if isinstance(value, str):  # strict parsers refuse a lone surrogate, even an escaped one
        return value if value.isascii() else value.encode("utf-8", "backslashreplace").decode()
    if isinstance(value, dict):
        return {name: _portable(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_portable(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value
