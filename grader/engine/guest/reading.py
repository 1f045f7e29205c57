"""Turns a submission's text into compiled modules and outlines. No student code runs here."""

import ast
import marshal
import re
import sys
from binascii import b2a_base64
from bisect import bisect
from itertools import groupby
from types import CodeType
from typing import Any

from grader.engine.guest import cells, near_names, outline, parsing, pauses, set_up, shadows
from grader.engine.guest.containment import is_contained
from grader.engine.guest.source_usage import source_usage

Message = dict[str, Any]
Step = tuple[int, str, CodeType]  # a statement, with its line and role
IMPORTS_BY_TEXT = re.compile(r"\b(?:import_module|__import__)\b")
IN_JUPYTER = "__import__('grader.engine.guest.jupyter', fromlist=['install']).{}()"


class _Module:
    def __init__(self, name: str, sources: dict[str, dict[str, str]]) -> None:
        self.name, self.file, self.text = name, sources[name]["file"], sources[name]["text"]
        self._sources = sources
        # An open bracket or quote spoils only its own cell.
        pieces = cells.each_cell(self.text) if cells.has_cells(self.text) else [self.text]
        parsed = [parsing.parse(piece) for piece in pieces]
        self.body = [node for body, _ in parsed for node in body]
        self._unread = [fault for _, faults in parsed for fault in faults]
        self.compile()

    def compile(self) -> None:
        self.statements, faults = parsing.compile_each(self.file, self.text, self.body)
        self.faults = self._unread + faults
        self.body = [node for node, _ in self.statements]
        is_package = self.file.endswith("__init__.py")
        package = self.name if is_package else self.name.rpartition(".")[0]
        self.parts = outline.outline(self.body, package, self._sources)
        if IMPORTS_BY_TEXT.search(self.text):
            quoted = re.findall(r"""["']([\w.]+)["']""", self.text)
            self.parts[""]["imports"] += [name for name in quoted if name in self._sources]


def read_sources(message: Message) -> Message:
    """Compile the `mains` among the `sources`, and what they import. Return a plain `Parsed`."""
    modules = _read_modules(message["sources"], message["mains"])
    # The instructor's own modules may use what they like, and need no forgiving.
    own = {name: module for name, module in modules.items() if not module.file.startswith("<")}
    reply = _forgive(own, message["wanted"], message["required"]) if message["forgive"] else {}
    if message["trace"]:
        reply["set_ups"] = set_up.dependents({m.file: m.statements for m in modules.values()})
    if message["ruled"]:
        bodies = {name: module.body for name, module in own.items()}
        rules = message["ruled"], message["testers"], message["required"]
        reply["usage"] = source_usage(bodies, *rules)
    reply["is_contained"] = _are_contained(modules, message["testers"])
    compiled = {
        module.file: [(node.lineno, _role(node), code) for node, code in module.statements]
        for module in modules.values()
    }
    for module in modules.values():
        if cells.has_cells(module.text):
            compiled[module.file] = _as_in_jupyter(compiled[module.file], module.text)
    outlines = {
        name: {"file": module.file, "parts": module.parts, "faults": module.faults}
        for name, module in modules.items()
    }
    return reply | {"outlines": outlines, "code": b2a_base64(marshal.dumps(compiled)).decode()}


def _as_in_jupyter(steps: list[Step], text: str) -> list[Step]:
    """Add what Jupyter does before the first cell and, where there are plots, between cells."""
    install, end_cell = (
        (0, "definition", compile(IN_JUPYTER.format(name), "<cell>", "exec"))
        for name in ("install", "end_cell")
    )
    if "plot" not in text:
        return [install, *steps]
    starts = [n for n, line in enumerate(text.split("\n"), 1) if cells.HEADING.match(line)]
    by_cell = groupby(steps, lambda step: bisect(starts, step[0]))
    return [install, *(step for _, cell in by_cell for step in (end_cell, *cell))]


def _read_modules(sources: dict[str, dict[str, str]], mains: list[str]) -> dict[str, _Module]:
    if any("sys.path" in source["text"] for source in sources.values()):
        # A subfolder may have been put on the path, so its modules get their short names too.
        short = {name.rpartition(".")[2]: source for name, source in sources.items()}
        sources = {n: s for n, s in short.items() if n not in sys.stdlib_module_names} | sources
    modules: dict[str, _Module] = {}
    wanted = list(mains)
    for name in wanted:
        if name in sources and name not in modules:
            module = modules[name] = _Module(name, sources)
            wanted += [imported for part in module.parts.values() for imported in part["imports"]]
            wanted += sources if IMPORTS_BY_TEXT.search(module.text) else ()
    return modules


def _forgive(own: dict[str, _Module], wanted: Message, required: list[str]) -> Message:
    """Put near names right, and list the other near misses that runs are to let through."""
    renamed = []
    bodies = {name: module.body for name, module in own.items()}
    for main in wanted.keys() & own.keys():
        broken = {fault["name"] for fault in own[main].faults}
        names = [each for each in wanted[main] if each["name"] not in broken]
        renamed += near_names.put_right(main, bodies, names, required)
    for name in {each.module for each in renamed}:
        own[name].compile()
    return {
        "renamed": [
            {"file": own[module].file, "line": line, "written": written, "meant": meant}
            for module, line, written, meant in sorted(renamed)
        ],
        "pauses": [
            {"file": module.file, "line": line}
            for module in own.values()
            for line in pauses.pause_lines(module.body, module.text)
        ],
        "tools": {module.file: shadows.tools_at_risk(module.body) for module in own.values()},
    }


def _are_contained(modules: dict[str, _Module], testers: list[str]) -> bool:
    # A library would keep hold of a student's module that had taken the place of another.
    if any(name.partition(".")[0] in sys.stdlib_module_names for name in modules):
        return False
    statements = (node for module in modules.values() for node in module.body)
    return is_contained(statements, {*modules, *testers})


def _role(node: ast.stmt) -> str:
    if isinstance(node, ast.FunctionDef):
        return "definition"
    return "assignment" if isinstance(node, ast.Assign | ast.AnnAssign) else "other"
