"""Turns source into units, one for each function, each a set of traits that survive disguise.

A trait is a statement or a part of one in canonical form, alone or with its neighbour. Each is
taken twice: with all variables alike, and with each named after how it first got its value.
"""

import ast
import re
import zlib
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from grader.similarity.expressions import Wording, children
from grader.similarity.parsing import parse_leniently

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_LOOPS = (ast.For, ast.While)
_SAYS_NOTHING = (ast.Pass, ast.Import, ast.ImportFrom, ast.Global, ast.Nonlocal)
_PHRASE = re.compile(r"""#(.+)|"([^"\n]+)"|'([^'\n]+)'""")
_MIN_PHRASE_WORDS = 4


@dataclass(frozen=True)
class Unit:
    """A function, or all the code outside the functions of a file. Traits are hashed."""

    file: str
    traits: Sequence[int]
    phrases: Sequence[int]  # comments and strings, which only a careless copy keeps
    lines: Sequence[int]  # four numbers for each statement: first line, last line, and two traits


def units_of(files: Mapping[str, str]) -> list[Unit]:
    """Return the units of one student's files. Nothing in them is run."""
    units = []
    for name, text in files.items():
        module = ast.Module(parse_leniently(text), [])
        scopes = _scopes(module)
        own_names = frozenset(name for scope in scopes for name in scope.bound)
        lines = text.split("\n")
        for scope in scopes:
            with suppress(RecursionError):  # nobody wrote such a function by hand
                units.append(_Describer(scope, own_names).unit(name, lines))
    return [unit for unit in units if unit.traits]


@dataclass
class _Scope:
    body: list[ast.stmt]
    parameters: list[str]
    is_function: bool
    bound: Counter[str] = field(default_factory=Counter)
    read: Counter[str] = field(default_factory=Counter)


def _scopes(module: ast.Module) -> list[_Scope]:
    scopes = [_Scope(module.body, [], is_function=False)]
    for scope in scopes:  # grows as functions are found
        scope.bound.update(scope.parameters)
        nodes: list[ast.AST] = list(scope.body)
        for node in nodes:  # grows likewise, where recursion could overflow
            if isinstance(node, ast.Name):
                (scope.read if isinstance(node.ctx, ast.Load) else scope.bound)[node.id] += 1
            elif isinstance(node, _FUNCTIONS):
                scope.bound[node.name] += 1
                scopes.append(_Scope(node.body, [a.arg for a in node.args.args], is_function=True))
            elif not isinstance(node, ast.Constant):
                if isinstance(node, ast.ClassDef):
                    scope.bound[node.name] += 1
                elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                    scope.bound[node.attr] += 1
                elif isinstance(node, (ast.Global, ast.Nonlocal)):
                    scope.read.update(node.names * 2)  # others may read it any number of times
                nodes += children(node)
    return scopes


class _Describer:
    """Collects the traits of one scope."""

    def __init__(self, scope: _Scope, own_names: frozenset[str]) -> None:
        self._scope = scope
        self._roles = {name: f"parameter{place}" for place, name in enumerate(scope.parameters)}
        self._plain = Wording(lambda _: "v", own_names)
        self._by_role = Wording(lambda name: self._roles.get(name, "v"), own_names)
        self._traits: list[str] = []
        self._lines = array("I")

    def unit(self, file: str, source: Sequence[str]) -> Unit:
        self._block(self._scope.body, "", "")
        traits = _hashed([*self._traits, *self._plain.parts, *self._by_role.parts])
        starts = self._lines[::4]
        own = range(min(starts, default=1) - 1, max(starts, default=0) + 1)
        numbers = own if self._scope.is_function else starts
        text = "\n".join(source[n - 1] for n in numbers if 1 <= n <= len(source))
        return Unit(file, traits, _hashed(_phrases(text)), self._lines)

    def _block(self, statements: Sequence[ast.stmt], parent: str, path: str) -> None:
        previous = ""
        for statement in statements:
            if self._is_padding(statement):
                continue
            plain, by_role = _heading(statement, self._plain), _heading(statement, self._by_role)
            self._learn_roles(statement)
            self._learn_temporary(statement)
            self._traits += [plain, by_role, f"{path}/{plain}", f"{parent}>{plain}"]
            self._traits.append(";".join(sorted([previous, plain])))
            previous = plain
            blocks = list(_blocks(statement))
            last = blocks[0][0].lineno - 1 if blocks else statement.end_lineno or 0
            self._lines.extend([statement.lineno, max(last, statement.lineno)])
            self._lines.extend([_hash(plain), _hash(by_role)])
            for block in blocks:
                self._block(block, plain, path + ("L" if isinstance(statement, _LOOPS) else "B"))

    def _is_padding(self, statement: ast.stmt) -> bool:
        if isinstance(statement, ast.Expr):
            return isinstance(statement.value, ast.Constant)
        if isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Name):
            unread = self._scope.is_function and not self._scope.read[statement.targets[0].id]
            return unread and not isinstance(statement.value, ast.Call)
        return isinstance(statement, (*_SAYS_NOTHING, *_FUNCTIONS))

    def _learn_temporary(self, statement: ast.stmt) -> None:
        if isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Name):
            name = statement.targets[0].id
            if self._scope.bound[name] == self._scope.read[name] == 1:
                self._plain.temporaries[name] = self._by_role.temporaries[name] = statement.value

    def _learn_roles(self, statement: ast.stmt) -> None:
        if isinstance(statement, ast.For):
            target, origin = statement.target, statement.iter
        elif isinstance(statement, ast.Assign):
            target, origin = statement.targets[0], statement.value
        else:
            return
        for place, name in enumerate(target.elts if isinstance(target, ast.Tuple) else [target]):
            if isinstance(name, ast.Name) and name.id not in self._roles:
                role = f"{type(statement).__name__}{place}{self._plain.of(origin)}"
                self._roles[name.id] = f"v{_hash(role)}"


def _heading(statement: ast.stmt, wording: Wording) -> str:
    """Return the form of a statement without the blocks inside it."""
    if isinstance(statement, ast.AugAssign):
        value = ast.BinOp(statement.target, statement.op, statement.value)
        return f"Assign {wording.of(statement.target)} {wording.of(value)}"
    if isinstance(statement, ast.AnnAssign):
        return f"Assign {wording.of(statement.target)} {wording.of(statement.value)}"
    if isinstance(statement, (ast.If, ast.While)):
        return f"{type(statement).__name__} {wording.condition(statement.test)}"
    parts = [c for c in children(statement) if isinstance(c, (ast.expr, ast.withitem))]
    return " ".join([type(statement).__name__, *map(wording.of, parts)])


def _blocks(statement: ast.stmt) -> Iterator[list[ast.stmt]]:
    clauses = [*getattr(statement, "handlers", ()), *getattr(statement, "cases", ())]
    for owner in (statement, *clauses):
        for name in ("body", "orelse", "finalbody"):
            if block := getattr(owner, name, None):
                yield block


def _phrases(text: str) -> Iterator[str]:
    for match in _PHRASE.finditer(text):
        words = re.findall(r"\w+", match[0].casefold())
        if len(words) >= _MIN_PHRASE_WORDS:
            yield " ".join(["phrase", *words])


def _hash(trait: str) -> int:
    return zlib.crc32(trait.encode(errors="replace"))


def _hashed(traits: Iterable[str]) -> Sequence[int]:
    return array("I", sorted(map(_hash, set(traits))))
