"""A decision on disk: one small JSON file, written once and never changed.

Changing or undoing a decision writes another file, which names those that it replaces. So two
folders are merged by putting their files together, by any tool and in any order.
"""

import json
import math
import os
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, fields
from datetime import datetime, timezone
from pathlib import Path
from typing import Any

from grader.decisions.kinds import KINDS, Decision
from grader.engine.atomic import write_atomically
from grader.engine.errors import GraderError
from grader.engine.model.plain import from_plain, to_plain

DECISIONS = "decisions"  # the folder, inside the graded one
DECISIONS_FORMAT = 1
MAX_FILE_BYTES = 4 * 2**20


@dataclass(frozen=True)
class Stamp:
    """Who made a decision and when, and the earlier ones that they saw and replaced."""

    id: str
    assignment: str
    by: str
    at: str  # in UTC
    replaces: tuple[str, ...] = ()
    withdrawn: bool = False  # the decision is repeated only to say what no longer stands


@dataclass(frozen=True)
class Signed:
    """A decision with its stamp: the contents of one file."""

    stamp: Stamp
    decision: Decision

    @property
    def left_standing(self) -> Decision | None:
        """What it leaves standing: the decision, or nothing after a withdrawal."""
        return None if self.stamp.withdrawn else self.decision


def new_stamp(assignment: str, by: str, replaces: Iterable[str], withdrawn: bool) -> Stamp:
    """Return a stamp for now, whose id sorts by time and is unique across machines."""
    now = datetime.now(timezone.utc)
    name = f"{now:%Y%m%d-%H%M%S-%f}-{secrets.token_hex(4)}"
    return Stamp(name, assignment, by, f"{now:%Y-%m-%d %H:%M:%S}", tuple(replaces), withdrawn)


def file_names(folder: Path) -> set[str]:
    """List the decisions in a folder, without the hidden drafts that a killed writer leaves."""
    names = os.listdir(folder) if folder.is_dir() else []
    return {name for name in names if name.lower().endswith(".json") and name[0] != "."}


def write_file(folder: Path, signed: Signed) -> str:
    """Write a decision under a name that no other has, and return that name."""
    kind = signed.decision.subject[0]
    name = f"{signed.stamp.id}-{kind}.json"
    if (folder / name).exists():  # one of the two was edited by hand
        name = f"{signed.stamp.id}-{kind}-{secrets.token_hex(4)}.json"
    contents = {"format": DECISIONS_FORMAT, **to_plain(signed.stamp)}
    contents |= {"kind": kind, "decision": to_plain(signed.decision)}
    write_atomically(folder / name, json.dumps(contents, indent=2, ensure_ascii=False) + "\n")
    return name


def read_file(path: Path) -> Signed:
    """Read a decision. Raises GraderError rather than pass one over, which would change a grade."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise ValueError(f"it is over {MAX_FILE_BYTES >> 20} MB")
        contents = json.loads(data)
        if not isinstance(contents, dict) or type(contents.get("format")) is not int:
            raise ValueError("it has no format")
        if contents["format"] > DECISIONS_FORMAT:
            raise GraderError(f"{path} was written by a newer release of the grader")
        stamp = from_plain(Stamp, contents)
        if not stamp.id.replace("-", "").isalnum():
            raise ValueError("its id is more than letters, digits and -")
        return Signed(stamp, _decision(contents))
    except (ValueError, RecursionError) as error:
        raise GraderError(
            f"{path} cannot be read as a decision ({error}); restore it, or move it away"
        ) from None


def _decision(contents: dict[str, Any]) -> Decision:
    kind = KINDS.get(str(contents.get("kind")))
    if kind is None:
        raise ValueError(f"its kind is none of {', '.join(KINDS)}")
    decision = from_plain(kind, contents.get("decision"))
    known = {each.name for each in fields(kind)}
    for name, value in contents["decision"].items():
        if name not in known:
            raise ValueError(f"{name} is none of {', '.join(sorted(known))}")
        if isinstance(value, int | float) and not 0 <= value < math.inf:
            raise ValueError(f"{name} must be a number from 0 up")
    return decision
