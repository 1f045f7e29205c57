"""A YAML file as plain data in which every scalar is the text that was typed, with its line."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from grader.decoding import decode_lines
from grader.spec.problems import SpecError, SpecProblem, short_path

MOST_NODES = 100_000
CHARACTERS_A_NODE = 100  # long text counts for more, or one alias to it could fill the memory
MOST_DEPTH = 40
CURLY_QUOTES = "\u2018\u2019\u201c\u201d"
PLAIN_TAGS = tuple(f"tag:yaml.org,2002:{kind}" for kind in ("str", "seq", "map"))
# Where YAML needs a plain space: in the indentation, after a dash, and after a key's colon.
SPECIAL_SPACE = re.compile(r"^ *(-|(- )?[\w.(), ]+:)?[\u00a0\u2000-\u200b\u3000]", re.MULTILINE)
UNCLOSED = re.compile(r"[\w.]*\([^()]*")
Address = tuple[str | int, ...]


class Quoted(str):
    """Text that was written in quotes or as a block, so that "3" can be told from 3."""


@dataclass(frozen=True)
class Document:
    """A YAML file's data, the line of each address in it, and what YAML may have misread."""

    file: str
    data: Any
    lines: dict[Address, int]
    problems: tuple[SpecProblem, ...]

    def problem(self, address: Address, message: str) -> SpecProblem:
        """Return a problem placed at the line of `address`, or of its nearest parent."""
        # The keys that a short form expands into have no line of their own.
        known: Address = ()
        for step in address:
            if (*known, step) in self.lines:
                known = (*known, step)
        return SpecProblem(self.file, self.lines.get(known, 1), message)


def read_document(path: Path) -> Document:
    """Read a YAML file. Raises `SpecError` if it cannot be parsed."""
    file = short_path(path)
    text = decode_lines(path.read_bytes())
    if special := SPECIAL_SPACE.search(text):
        message = "this line has a special space, as web pages do; type its spaces again"
        raise SpecError([SpecProblem(file, text.count("\n", 0, special.end()) + 1, message)])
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
    elif source.startswith("```"):
        message = "this line is a Markdown fence, not YAML; remove it"
    elif "mapping values" in cause:
        message = "text with a colon in it needs quotes, or this line is indented too far"
    elif "escape" in cause:
        message = "a backslash in double quotes is an escape; use 'single quotes' here"
    elif "undefined alias" in cause:
        message = f"{cause}; define it with & further up, or quote text that starts with *"
    else:
        start = getattr(error, "context_mark", None)
        since = f" (in what starts on line {start.line + 1})" if start and start.line < line else ""
        advice = "check the indentation, and quote text that starts with a symbol or a quote"
        message = f"this is not valid YAML: {cause}{since}; {advice}"
    return SpecProblem(file, line + 1, message)


class _Reader:
    """Turns YAML nodes into plain data, and notes lines and problems on the way."""

    def __init__(self, file: str) -> None:
        self._file = file
        self.lines: dict[Address, int] = {}
        self.problems: list[SpecProblem] = []
        self._nodes = 0

    def read(self, node: yaml.Node, address: Address) -> Any:
        line = self.lines.setdefault(address, node.start_mark.line + 1)
        self._nodes += 1 + len(node.value) // CHARACTERS_A_NODE
        if self._nodes > MOST_NODES or len(address) > MOST_DEPTH:
            message = "the aliases in this file expand to too much data"
            raise SpecError([SpecProblem(self._file, line, message)])
        if node.tag not in PLAIN_TAGS:
            self._note(line, "text that starts with ! needs quotes")
        if isinstance(node, yaml.CollectionNode) and node.flow_style:
            self._note_split_brackets(node)
        if isinstance(node, yaml.SequenceNode):
            return [self.read(item, (*address, n)) for n, item in enumerate(node.value)]
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, address)
        assert isinstance(node, yaml.ScalarNode)
        return self._text(node)

    def _text(self, node: yaml.ScalarNode) -> str:
        text: str = node.value
        if not node.style and text and text[0] in CURLY_QUOTES and text[-1] in CURLY_QUOTES:
            message = "curly quotes do not quote text in YAML; use straight ones"
            self._note(node.start_mark.line + 1, message)
        return Quoted(text) if node.style else text

    def _note_split_brackets(self, node: yaml.CollectionNode) -> None:
        """Note a call or tuple that YAML cut at a comma: it reads [(1, 2)] as "(1" and "2)"."""
        for entry in node.value:
            item = entry[1] if isinstance(entry, tuple) else entry
            plain = isinstance(item, yaml.ScalarNode) and not item.style
            if plain and UNCLOSED.fullmatch(item.value):
                message = (
                    f"inside brackets, YAML ends `{item.value}` at the comma;"
                    " put a call in quotes, and write several values as [1, 2]"
                )
                self._note(item.start_mark.line + 1, message)

    def _mapping(self, node: yaml.MappingNode, address: Address) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for key_node, value in node.value:
            line = key_node.start_mark.line + 1
            if not isinstance(key_node, yaml.ScalarNode):
                self._note(line, "text that starts with a bracket or a brace needs quotes")
            elif (key := self._text(key_node)) == "<<" and not key_node.style:
                self._note(line, "`<<` is not supported; set shared keys on the function instead")
            elif (inner := (*address, key)) in self.lines:
                first = self.lines[inner]
                self._note(line, f"`{key}` is given twice (first on line {first}); remove one")
            else:
                self.lines[inner] = line
                mapping[key] = self.read(value, inner)
        return mapping

    def _note(self, line: int, message: str) -> None:
        self.problems.append(SpecProblem(self._file, line, message))
