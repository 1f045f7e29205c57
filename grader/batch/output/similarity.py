"""similarity.csv: the pairs of students whose code is most alike."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from itertools import groupby
from pathlib import Path

from grader.batch.download.handin import Person
from grader.batch.gradebook.tables import csv_text
from grader.batch.output.folder import SIMILARITY
from grader.batch.output.handed_in import HandedIn
from grader.batch.run.release import release_digest
from grader.decisions.ledger import Ledger
from grader.decisions.partners import teams
from grader.decoding import decode_code
from grader.engine.atomic import write_atomically
from grader.engine.model.key import Key
from grader.similarity.compare import Pair, similar_pairs
from grader.similarity.matching import Lines
from grader.spec.course import find_course

# The pairs again, with a digest of what they were made from. It is safe to delete.
CACHE = ".similarity.json"


def write_similarity(
    folder: Path, key: Key, people: Sequence[Person], code: HandedIn, spec: Path | None
) -> list[Pair]:
    """Compare the class, unless nothing has changed, and write and return the pairs."""
    template = sorted(find_course(spec).template.glob("*")) if spec else []
    given = [decode_code(p.read_bytes()) for p in template if p.suffix in (".py", ".ipynb")]
    given += [text for name, text in key.provided.items() if name.endswith(".py")]
    partners = teams(Ledger(folder, key.id))
    digest = hashlib.sha256(ascii((release_digest(), given, partners, code.manifests)).encode())
    made_from, pairs = _cached(folder)
    if made_from != digest.hexdigest():
        pairs = similar_pairs(code, given, partners)
        cache = [digest.hexdigest(), list(map(asdict, pairs))]
        write_atomically(folder / CACHE, json.dumps(cache, default=sorted))
    names = {person.id: person.name for person in people}
    write_atomically(folder / SIMILARITY, _csv(pairs, names))
    return pairs


def read_pairs(folder: Path) -> list[Pair]:
    """Return the pairs that the last batch found, the likeliest copy first."""
    return _cached(folder)[1]


def _cached(folder: Path) -> tuple[str, list[Pair]]:
    with suppress(OSError, ValueError, TypeError, KeyError):  # not there, or damaged
        digest, pairs = json.loads((folder / CACHE).read_bytes())
        for pair in pairs:
            for side in ("lines_a", "lines_b"):
                pair[side] = {file: set(lines) for file, lines in pair[side].items()}
        return digest, [Pair(**pair) for pair in pairs]
    return "", []


def _csv(pairs: Sequence[Pair], names: Mapping[str, str]) -> str:
    header = ["student_a", "student_b", "similarity", "likely"]
    header += ["name_a", "name_b", "lines_a", "lines_b"]
    rows: list[list[str | float | None]] = [
        [
            *(pair.student_a, pair.student_b, pair.similarity, "yes" if pair.likely else ""),
            *(names[pair.student_a], names[pair.student_b]),
            *(_ranges(pair.lines_a), _ranges(pair.lines_b)),
        ]
        for pair in pairs
    ]
    return csv_text([header, *rows])


def _ranges(lines: Lines) -> str:
    """Write lines as `a.py: 3-9 12; b.py: 4`."""
    files = []
    for file, numbers in sorted(lines.items()):
        places = groupby(enumerate(sorted(numbers)), lambda each: each[1] - each[0])
        runs = [[number for _, number in run] for _, run in places]
        spans = [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
        files += [f"{file}: {' '.join(spans)}"] if spans else []
    return "; ".join(files)
