"""A YAML file as plain data in which every scalar is the text that was typed, with its line."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from grader.engine.decoding import decode_source
from grader.spec.problems import SpecError, SpecProblem

MOST_NODES = 200_000
MOST_DEPTH = 40
CURLY_QUOTES = "\u2018\u2019\u201c\u201d"
Address = tuple[str | int, ...]


class Quoted(str):
    """Text that was written in quotes, so that "3" can be told from 3."""


@dataclass(frozen=True)
class Document:
    file: str
    data: Any
    lines: dict[Address, int]
    problems: tuple[SpecProblem, ...]

    def problem(self, address: Address, message: str) -> SpecProblem:
        """At the nearest line that is known. A short form has no line for the keys it grows."""
        known: Address = ()
        for step in address:
            if (*known, step) in self.lines:
                known = (*known, step)
        return SpecProblem(self.file, self.lines.get(known, 1), message)


def read_document(path: Path) -> Document:
    file = str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
    text = decode_source(path.read_bytes())
    try:
        root = yaml.compose(text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise SpecError([_syntax_problem(file, text, error)]) from None
    reader = _Reader(file)
    data = {} if root is None else reader.read(root, ())
    return Document(file, data, reader.lines, tuple(reader.problems))


def _syntax_problem(file: str, text: str, error: Exception) -> SpecProblem:
    if isinstance(error, yaml.reader.ReaderError):
        line = text.count("\n", 0, error.position) + 1
        return SpecProblem(file, line, "this is not a text file, or it holds a control character")
    mark = getattr(error, "problem_mark", None)
    line = min(mark.line if mark else 0, text.count("\n"))
    source = text.split("\n")[line]
    cause = getattr(error, "problem", None) or "it is nested too deeply"
    if "\t" in source:
        message = "YAML does not allow tabs here; use spaces"
    elif any(quote in source for quote in CURLY_QUOTES):
        message = "YAML needs straight quotes, not curly ones"
    elif "mapping values" in cause:
        message = "text with a colon in it needs quotes, or this line is indented too far"
    else:
        message = f"this is not valid YAML: {cause}"
    return SpecProblem(file, line + 1, message)


class _Reader:
    def __init__(self, file: str) -> None:
        self._file = file
        self.lines: dict[Address, int] = {}
        self.problems: list[SpecProblem] = []
        self._nodes = 0

    def read(self, node: yaml.Node, address: Address) -> Any:
        line = self.lines.setdefault(address, node.start_mark.line + 1)
        self._nodes += 1
        if self._nodes > MOST_NODES or len(address) > MOST_DEPTH:
            message = "the aliases in this file expand to too much data"
            raise SpecError([SpecProblem(self._file, line, message)])
        if isinstance(node, yaml.SequenceNode):
            return [self.read(item, (*address, n)) for n, item in enumerate(node.value)]
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, address)
        assert isinstance(node, yaml.ScalarNode)
        text = node.value
        if not node.style and text and text[0] in CURLY_QUOTES and text[-1] in CURLY_QUOTES:
            self._note(line, "curly quotes do not quote text in YAML; use straight ones")
        return Quoted(text) if node.style in ("'", '"') else text

    def _mapping(self, node: yaml.MappingNode, address: Address) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for key_node, value in node.value:
            line = key_node.start_mark.line + 1
            if not isinstance(key_node, yaml.ScalarNode):
                self._note(line, "text that starts with a bracket or a brace needs quotes")
            elif (key := key_node.value) in mapping:
                first = self.lines[(*address, key)]
                self._note(line, f"`{key}` is given twice (first on line {first}); remove one")
            else:
                self.lines[(*address, key)] = line
                mapping[key] = self.read(value, (*address, key))
        return mapping

    def _note(self, line: int, message: str) -> None:
        self.problems.append(SpecProblem(self._file, line, message))
