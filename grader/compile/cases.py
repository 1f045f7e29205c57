"""A check's cases, written out one by one, before the reference has run them."""

import ast
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from grader.compile.generating import SCRIPTS, Values, every_combination, generated
from grader.engine.guest.values import encode
from grader.engine.key import Case
from grader.spec.checks import ANYTHING, REPEAT, CaseSpec, CheckSpec
from grader.spec.document import Quoted
from grader.spec.models import Target

SPARE_OUTCOMES = 2000


@dataclass(frozen=True)
class Draft:
    case: Case
    spec: CaseSpec
    # Generated scripts are too long on purpose, and are cut to what the reference uses.
    spare_answers: bool = False
    spare_script: bool = False

    @property
    def ignores_result(self) -> bool:
        return self.spec.returns == ANYTHING and not isinstance(self.spec.returns, Quoted)

    @property
    def pins_result(self) -> bool:
        return "returns" in self.spec.model_fields_set and not self.ignores_result


def faces(check: CheckSpec) -> tuple[str, ...]:
    return tuple(str(face) for face in range(1, check.sides + 1))


def drafts(check: CheckSpec, target: Target, seed: str, folder: Path) -> list[Draft]:
    """Raises ValueError, with what to tell the instructor."""
    shared = {key: getattr(check, key) for key in check.model_fields_set & {*CaseSpec.model_fields}}
    base = CaseSpec.model_construct(**shared)
    found = []
    for row in check.cases:
        own = {key: getattr(row, key) for key in row.model_fields_set}
        found.append(_draft(CaseSpec.model_construct(**shared | own), target, {}, check, seed))
    rows = every_combination(check.each, check.where) if check.each else []
    if check.generate:
        rows += generated(check.generate, check.where, check.count, seed, folder)
    if (check.each or check.generate) and not rows:
        raise ValueError("no values satisfy `where`; loosen it")
    found += [_draft(base, target, row, check, f"{seed}/{n}") for n, row in enumerate(rows)]
    only_source = (check.needs or check.forbids) and not shared
    return found or ([] if only_source else [_draft(base, target, {}, check, seed)])


def _draft(spec: CaseSpec, target: Target, row: Values, check: CheckSpec, seed: str) -> Draft:
    values = {name: value for name, value in row.items() if name not in SCRIPTS}
    scripts = {key: [_fill(word, values) for word in getattr(spec, key)] for key in SCRIPTS}
    for key in row.keys() & SCRIPTS:
        scripts[key] = list(
            map(str, row[key] if isinstance(row[key], list | tuple) else [row[key]])
        )
    if (scripts["dice"] or "dice" in row) and (scripts["chances"] or "chances" in row):
        raise ValueError("a case scripts `dice` or `chances`, not both")
    kind = "dice" if scripts["dice"] or "dice" in row else "chances"
    possible = faces(check) if kind == "dice" else check.outcomes
    for outcome in scripts[kind]:
        if outcome not in possible:
            raise ValueError(f"{kind} cannot come up {outcome!r}; use {', '.join(possible)}")
    if kind in row:
        scripts[kind] += Random(seed).choices(possible, k=SPARE_OUTCOMES)
    case = make_case(spec.call, scripts["input"], target, values)
    files = {name: _fill(text, values) for name, text in spec.files.items()}
    spare_answers = "input" in row and bool(case.answers)
    fields = {
        "script": tuple(scripts[kind]),
        "files": files,
        "endless": case.endless or spare_answers,
    }
    return Draft(Case(**vars(case) | fields), spec, spare_answers, kind in row)


def _fill(text: str, values: Values) -> str:
    for name, value in values.items():
        text = text.replace(f"{{{name}}}", str(value))
    return text


def make_case(code: str, answers: list[str], target: Target, values: Values) -> Case:
    endless = len(answers) > 1 and answers[-1] == REPEAT
    typed = tuple(answers[:-1] if endless else answers)
    if target.kind == "program":
        if code:
            raise ValueError("a program is run as a whole, so it takes no `call`")
        return Case(answers=typed, endless=endless, variables=_encoded(values))
    if not code:
        if missing := [name for name in target.parameters if name not in values]:
            raise ValueError(f"nothing gives `{missing[0]}` a value; add `call`, `each` or `cases`")
        code = f"{target.name}({', '.join(target.parameters)})"
    body = _Substitute(values).visit(ast.parse(code)).body
    last = body.pop().value if isinstance(body[-1], ast.Expr) else None
    return Case(
        call=ast.unparse(last) if last else "",
        setup="\n".join(map(ast.unparse, body)),
        answers=typed,
        endless=endless,
        variables=_encoded(_arguments(last, target) | values),
    )


class _Substitute(ast.NodeTransformer):
    """Writes values into the call, so that a report shows one that the student can type."""

    def __init__(self, values: Values) -> None:
        self._values = values

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if node.id not in self._values or not isinstance(node.ctx, ast.Load):
            return node
        return ast.parse(repr(self._values[node.id]), mode="eval").body


def _arguments(call: ast.expr | None, target: Target) -> Values:
    values = {}
    if isinstance(call, ast.Call) and getattr(call.func, "id", "") == target.name:
        for name, argument in zip(target.parameters, call.args, strict=False):
            with suppress(ValueError):
                values[name] = ast.literal_eval(argument)
    return values


def _encoded(values: Values) -> dict[str, Any]:
    return {name: encode(value) for name, value in values.items()}


def size(case: Case) -> tuple[int, float]:
    """Smaller cases are run first, so that the failure shown is the easiest to follow."""
    return len(case.script) + len(case.answers), _magnitude(list(case.variables.values()))


def _magnitude(tagged: Any) -> float:
    if isinstance(tagged, list):
        return sum(1 + _magnitude(part) for part in tagged)
    return len(tagged) if isinstance(tagged, str) else abs(tagged or 0)
