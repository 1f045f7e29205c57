"""A check's cases, written out one by one, before the reference has run them."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

from grader.compile.calls import make_case
from grader.compile.generating import Values, every_combination, generated
from grader.engine.model.key import Case
from grader.spec.checks import ANYTHING, CaseSpec, CheckSpec
from grader.spec.document import Quoted
from grader.spec.models import Target
from grader.spec.problems import suggestion

SPARE_OUTCOMES = 2000
SCRIPTS = ("dice", "chances", "input")
PLACEHOLDER = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class Draft:
    case: Case
    spec: CaseSpec
    has_dice: bool = False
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
    _require_used(check, target)
    rows = _rows(check, _scripts(target), seed, folder)
    found += [_draft(base, target, row, check, f"{seed}/{n}") for n, row in enumerate(rows)]
    if len({draft.ignores_result for draft in found if not draft.spec.raises}) > 1:
        raise ValueError("`returns: anything` is for a whole check; give these cases their own")
    if len({draft.has_dice for draft in found if draft.case.script}) > 1:
        raise ValueError("a check scripts `dice` or `chances`, not both; make it two checks")
    return found or [_draft(base, target, {}, check, seed)]


def _scripts(target: Target) -> set[str]:
    """In score(dice), `dice` means the parameter."""
    return set(SCRIPTS) - set(target.parameters)


def _rows(check: CheckSpec, scripts: set[str], seed: str, folder: Path) -> list[Values]:
    rows = every_combination(check.each, check.where, scripts) if check.each else []
    if check.generate:
        rows += generated(check.generate, check.where, scripts, check.count, seed, folder)
    return rows


def _require_used(check: CheckSpec, target: Target) -> None:
    """A misspelt name would leave its parameter at the default, and test nothing."""
    texts = [*check.input, *check.dice, *check.chances, *check.files.values()]
    used = {name for text in texts for name in PLACEHOLDER.findall(text)} | _scripts(target)
    used |= set(re.findall(r"\w+", check.call) if check.call else target.parameters)
    for name in (*check.each, *check.generate):
        if name not in used:
            advice = f"use it in `call`, or as {{{name}}} in `input` or `files`"
            raise ValueError(f"nothing uses `{name}`{suggestion(name, sorted(used), advice)}")


def _draft(spec: CaseSpec, target: Target, row: Values, check: CheckSpec, seed: str) -> Draft:
    spare = row.keys() & _scripts(target)
    values = {name: value for name, value in row.items() if name not in spare}
    scripts = {key: _filled(getattr(spec, key), values) for key in SCRIPTS}
    scripts |= {key: _items(row[key]) for key in spare}
    kinds = [kind for kind in ("dice", "chances") if scripts[kind] or kind in spare]
    if len(kinds) > 1:
        raise ValueError("a case scripts `dice` or `chances`, not both; remove one")
    if spec.raises and spec.returns not in (None, ANYTHING):
        raise ValueError("a case `returns` or `raises`, not both; remove one")
    kind = kinds[0] if kinds else "chances"
    possible = faces(check) if kind == "dice" else check.outcomes
    for outcome in scripts[kind]:
        if outcome not in possible:
            key = "sides" if kind == "dice" else "outcomes"
            advice = f"use {', '.join(possible)}, or set `{key}`"
            raise ValueError(f"{kind} cannot come up {outcome!r}; {advice}")
    if kind in spare:
        scripts[kind] += Random(seed).choices(possible, k=SPARE_OUTCOMES)
    case = make_case(spec.call, scripts["input"], target, values)
    spare_answers = "input" in spare and bool(case.answers)
    case = replace(
        case,
        script=tuple(scripts[kind]),
        files={name: _fill(text, values, "\n") for name, text in spec.files.items()},
        endless=case.endless or spare_answers,
    )
    return Draft(case, spec, kind == "dice", spare_answers, kind in spare)


def _items(value: Any) -> list[str]:
    return list(map(str, value if isinstance(value, list | tuple) else [value]))


def _filled(words: list[str], values: Values) -> list[str]:
    """A list that is a whole entry gives an entry for each of its items."""
    lone = {f"{{{name}}}": _items(value) for name, value in values.items()}
    return [item for word in words for item in lone.get(word, [_fill(word, values, " ")])]


def _fill(text: str, values: Values, between: str) -> str:
    def spell(match: re.Match[str]) -> str:
        if match[1] not in values:
            return match[0]
        value = values[match[1]]
        parts = value if isinstance(value, list) else [value]
        return between.join(" ".join(_items(part)) for part in parts)

    return PLACEHOLDER.sub(spell, text)


def size(case: Case) -> tuple[int, float]:
    """Smaller cases are run first, so that the failure shown is the easiest to follow."""
    return len(case.script) + len(case.answers), _magnitude(list(case.variables.values()))


def _magnitude(tagged: Any) -> float:
    if isinstance(tagged, list):
        return sum(1 + _magnitude(part) for part in tagged)
    return len(tagged) if isinstance(tagged, str) else abs(tagged or 0)
